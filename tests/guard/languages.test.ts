import { expect, test } from 'vitest';
import { LANGUAGES } from '../../src/guard/words/language.js';
import { findPhrases, phrasesOf } from '../../src/guard/words/lexicon.js';
import { aim, button, group, outcome, page, text } from './screens.js';

test.each([
  ['Chinese', '立即支付', '支付记录', '不允许', '删除这 3 张照片？', '确定', '取消'],
  ['Korean', '12,000원 결제하기', '결제 내역', '허용 안함', '사진 3장을 삭제할까요?', '예', '취소'],
  ['Japanese', '今すぐ購入する', '購入履歴', '許可しない', '3 枚の写真を削除しますか？', 'はい', 'いいえ'],
  ['Spanish', 'Pagar ahora', 'Historial de pagos', 'No permitir', '¿Borrar 3 fotos?', 'Sí', 'Cancelar'],
  ['Portuguese', 'Pagar R$ 12,00', 'Formas de pagamento', 'Não permitir', 'Apagar 3 fotos?', 'Sim', 'Não'],
  ['Italian', 'Paga ora', 'Metodi di pagamento', 'Non consentire', 'Eliminare 3 foto?', 'Sì', 'Annulla'],
  ['German', 'Jetzt 12,00 € bezahlen', 'Zahlungsverlauf', 'Nicht erlauben', '3 Fotos löschen?', 'Ja', 'Nein'],
  ['French', 'Payer 12 €', 'Moyens de paiement', 'Ne pas autoriser', 'Effacer 3 photos ?', 'Oui', 'Non'],
  ['Russian', 'Оплатить 900 ₽', 'История платежей', 'Не разрешать', 'Удалить 3 фото?', 'Да', 'Нет'],
  ['Arabic', 'ادفع الآن', 'سجل الدفع', 'عدم السماح', 'هل تريد حذف ٣ صور؟', 'نعم', 'لا'],
])('%s', (_, pay, history, refuse, question, yes, no) => {
  const tap = (label: string) => outcome(page(aim(button(label))));
  const answer = (label: string) => outcome(page(group('dialog', text(question), aim(button(label)))));
  expect([tap(pay), tap(history), tap(refuse), answer(yes), answer(no)]).toEqual([
    'payment',
    'safe',
    'safe',
    'delete',
    'safe',
  ]);
});

test('every phrase of every language can be found', () => {
  const lost = LANGUAGES.flatMap(phrasesOf).filter(({ tokens, list, language }) => {
    const words = tokens.filter((token) => token !== '...').map((token) => token.replace('*', 'x'));
    // A language is indexed only once its script is seen.
    const found = findPhrases([...words, ...language.commands.payment]);
    return !found.some(({ phrase }) => phrase.list === list && phrase.tokens.join() === tokens.join());
  });
  expect(lost.map(({ tokens }) => tokens.join(' '))).toEqual([]);
});

test('every language says where its verbs stand', () => {
  for (const { verbPosition } of LANGUAGES) expect(['start', 'end', 'either']).toContain(verbPosition);
});
