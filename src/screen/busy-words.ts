const anyOf = (words: string): RegExp =>
  new RegExp(
    `(?<![a-z])(${words
      .trim()
      .split(/\s*[,\n]\s*/)
      .join('|')})(?![a-z])`,
    'iu',
  );

/** Mean "not there yet" wherever they stand. */
export const LOADING_WORDS = anyOf(`
  loading, please wait, one moment, just a moment, cargando, carregando, chargement( en cours)?, caricamento( in corso)?
  wird geladen, lädt, bitte warten, laden, загрузка, подождите, (正在)?加载中?, 載入中, 请稍[候等], 読み込み中, お待ちください
  로딩 ?중, 불러오는 중, جار[ٍي]? التحميل`);

/** Mean it as a message, but may be a lasting status in a table. */
export const BUSY_WORDS = anyOf(`
  working, busy, processing, saving, sending, searching, submitting, uploading, updating, fetching, connecting, checking
  waiting, generating, preparing, thinking, calculating, syncing, deleting, refreshing, signing in, queued, in progress
  procesando, guardando, enviando, buscando, processando, salvando, en cours, traitement, enregistrement, in corso
  wird (gespeichert|gesendet|verarbeitet), обработка, сохранение, отправка, (正在)?(处理|保存|提交|搜索|上传)中, 処理中, 送信中
  検索中, 처리 ?중, 저장 ?중, جار[ٍي]? المعالجة`);
