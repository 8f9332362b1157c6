/** What the explorer reads into labels, beyond the guard's words. A model wrote these, and no speaker has checked them. */

/** Words that stand alone, and those of scripts that put no spaces around them. `*` is any ending. */
function anyOf(spaced: string, unspaced: string): RegExp {
  const words = spaced.trim().split(/\s*[,\n]\s*/);
  const whole = words.join('|').replaceAll('*', String.raw`\p{L}*`);
  return new RegExp(String.raw`(?<!\p{L})(?:${whole})(?!\p{L})|${unspaced.split(/\s+/).join('|')}`, 'iu');
}

export const LOGS_OUT = anyOf(
  `log.?(?:out|off), sign.?(?:out|off), log me out, switch (?:user|account), end session, disconnect
  abmeld*, ausloggen, d[ée]connex*, d[ée]connect*, cerrar (?:la )?sesi[oó]n, salir, desconect*, sair
  (?:terminar|encerrar) sess[aã]o, esci, disconnett*, выйти, выход, вийти, uitloggen, afmelden, wyloguj*, odhl[aá]s*
  logga ut, logg ut, log ud, kirjaudu ulos, çıkış*, oturumu kapat, keluar, đăng xuất, kijelentkez*, deconect*
  αποσύνδεση, התנתק*`,
  '退出 登出 注销 ログアウト サインアウト 로그아웃 خروج ออกจากระบบ',
);

/** Verbs that change what the app has stored, though they neither pay nor delete. */
export const CHANGES = anyOf(
  `save, apply, update, deploy, execute, run, commit, overwrite, replace, merge, restore, revert, reset, install, sync
  archive, unarchive, approve, reject, assign, resolve, mark, enable, disable, activate, deactivate, turn o(?:n|ff)
  block, unblock, mute, unmute, follow, unfollow, like, unlike, star, unstar, unpin, vote, upvote, downvote, duplicate
  restart, reboot, shut ?down, redeem, join, leave, set as
  speichern, sichern, übernehmen, anwenden, aktualisieren, ausführen, ersetzen, archivieren, (?:de)?aktivieren, markieren
  zurücksetzen, wiederherstellen, installieren, genehmigen
  enregistrer, sauvegarder, appliquer, mettre à jour, exécuter, déployer, remplacer, archiver, (?:dés)?activer, marquer
  réinitialiser, restaurer, installer, approuver
  guardar, aplicar, actualizar, ejecutar, instanciar, reemplazar, archivar, (?:des)?activar, marcar, restablecer
  restaurar, instalar, aprobar, salvar, atualizar, executar, implementar, substituir, arquivar, (?:des)?ativar, aprovar
  salva, applica, aggiorna, esegui, sostituisci, archivia, (?:dis)?attiva, segna, ripristina, installa, approva
  сохранить, применить, обновить, выполнить, развернуть, заменить, архивировать, в архив, включить, отключить, отметить
  сбросить, восстановить, установить, зберегти
  opslaan, toepassen, bijwerken, uitvoeren, zapisz, zastosuj, wykonaj, uložit, spara, lagre, gem, tallenna, kaydet
  simpan, lưu, mentés, salvează`,
  `保存 储存 儲存 更新 执行 執行 部署 替换 归档 启用 禁用 停用 标记 重置 恢复 安装 批准 適用 実行 デプロイ アーカイブ 有効に
  無効に 既読に リセット 復元 インストール 저장 적용 업데이트 실행 배포 보관 활성화 초기화 복원 설치 حفظ تطبيق تحديث تنفيذ أرشفة تفعيل تعطيل استعادة تثبيت`,
);

/** "Delete" in languages that the guard does not read. A link may do that by a plain GET. */
export const DELETES = anyOf(
  `verwijder*, usuń, skasuj, smazat, odstranit, vymazať, odstrániť, ta bort, radera, slett, slet, poista, sil
  kaldır, hapus, xóa, xoá, törlés, șterge*, видалити, διαγραφή, מחק, מחיקה`,
  'ลบ हटाएं',
);

/** On a form's button, these replace a stored value, though the fields were blank. Elsewhere they open the form. */
export const EDITS = anyOf(
  `change, rename, ändern, umbenennen, modifier, changer, renommer, cambiar, modificar, alterar, cambia, modifica
  изменить, сменить, змінити, wijzig*, zmień, změnit, ändra, endre, vaihda, değiştir, ubah`,
  '修改 更改 変更 변경 تغيير',
);

/** What a field asks for, by its label or by its name in the code. The first that fits counts. */
export const SUBJECTS = {
  email: anyOf('e-?mail*, courriel, correo, почт*', '邮箱 邮件 メール 이메일 بريد'),
  url: anyOf('url, web ?site, homepage, link, webseite, sitio web, сайт', '网址 网站 웹사이트'),
  username: anyOf(
    'user ?(?:name|id)?, login, benutzer*, utilisateur, identifiant, usu[aá]rio, utente, логин, пользовател*',
    '用户名 ユーザー 아이디 المستخدم',
  ),
  'postal-code': anyOf(
    'zip, post(?:al)? ?code, plz, postleitzahl, c[oó]d\\w+ postal, cep, индекс',
    '邮编 郵便番号 우편번호',
  ),
  number: anyOf(
    `amount, price, sum, quantity, qty, count, age, betrag, preis, menge, anzahl, montant, prix, quantité, importe, monto
    precio, cantidad, valor, preço, quantidade, importo, prezzo, quantità, сумма, цена, количество`,
    '金额 价格 数量 金額 価格 금액 가격 수량 مبلغ سعر كمية',
  ),
  date: anyOf('date, birthday, datum, fecha, дата', '日期 日付 날짜 تاريخ'),
  'address-level2': anyOf('city, town, stadt, ort, ville, ciudad, cidade, città, город', '城市 市区町村 도시 مدينة'),
  'street-address': anyOf(
    'address, street, adresse, straße, direcci[oó]n, endereço, indirizzo, адрес',
    '地址 住所 주소 عنوان',
  ),
  search: anyOf('search, filter, find, q, such*, recherch*, busca*, pesquis*, cerca, поиск', '搜索 検索 검색 بحث'),
  name: anyOf(
    'name, recipient, payee, *name, empfänger, nom, nombre, nome, destinat*, имя, получатель',
    '姓名 名称 收款人 名前 氏名 이름 اسم',
  ),
};

const TONGUES = 'en de fr es pt it nl pl cs sv da fi hu ro tr ru uk el ar he fa hi th vi id zh ja ko'.split(' ');
const LANGUAGE_NAMES = new Set(
  TONGUES.flatMap((code) =>
    [code, 'en'].map((inWhich) => new Intl.DisplayNames(inWhich, { type: 'language' }).of(code)?.toLowerCase()),
  ),
);

/** As a language picker writes it: "Deutsch", "Español (España)" or "简体中文". */
export function namesLanguage(label: string): boolean {
  return LANGUAGE_NAMES.has(
    label
      .toLowerCase()
      .replace(/\(.*|简体|繁體/g, '')
      .trim(),
  );
}
