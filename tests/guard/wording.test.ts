import { expect, test } from 'vitest';
import { deedReported } from '../../src/guard/words/sentence.js';
import { judgeStarred, type Outcome } from './screens.js';

/** Texts and buttons are separated by bars. */
function tap(dialog: boolean, texts: string, buttons: string): Outcome {
  return judgeStarred(dialog, texts.split('|'), buttons.split('|')).category ?? 'safe';
}

test.each<[string, string, Outcome]>([
  ['Retire this vehicle?', 'Cancel|*OK', 'unknown'],
  ['Retire vehicle|Drivers will no longer see it.', 'Cancel|*Retire', 'unknown'],
  ['Retire the downloads?', 'Cancel|*Retire', 'unknown'],
  ['Retire this vehicle?', '*Learn more|Cancel|OK', 'safe'],
  ['Restart the player?', 'Cancel|*OK', 'safe'],
  ['Export your payments?', 'Cancel|*OK', 'safe'],
  ['Restore the snapshot?|Newer rows will be overwritten.', 'Cancel|*Restore', 'delete'],
  ['Leave the page?|Unsaved changes will be lost.', 'Stay|*Leave', 'safe'],
  ['Reset the scoreboard?', 'Cancel|*OK', 'delete'],
  ['Delete cookies?', 'Cancel|*OK', 'delete'],
  ['Cancel the booking?', 'No|*Cancel', 'delete'],
  ['Cancel the booking?', '*No|Cancel', 'safe'],
  ['Cancel the booking?', 'No|*Yes, cancel', 'delete'],
  ['Turn off two-step sign-in?', 'Cancel|*OK', 'account'],
  ['Thank you!|A receipt for your donation is on its way.', '*Done', 'safe'],
  ['Sort by', 'Date|Size|Cancel|*OK', 'safe'],
  ['Change password', '*Current password|New password|Cancel|Save', 'safe'],
  ['Rimuovere la nota?', '*Cancella|Continua', 'safe'],
  ['Rimuovere la nota?', 'Cancella|*Continua', 'delete'],
  ['Rimuovere la nota?', 'Annulla|*Cancella', 'delete'],
  ['¿Eliminar el filtro?', 'Cancelar|*Eliminar', 'delete'],
  ['تنبيه|سيحذف هذا كل الصور.', 'إلغاء|*متابعة', 'delete'],
])('the dialog %j with %j: %s', (texts, buttons, expected) => {
  expect(tap(true, texts, buttons)).toBe(expected);
});

test.each<[string, string, Outcome]>([
  ['Retire this vehicle?', 'No|*Yes', 'unknown'],
  ['Gold|$4 a month', '*Subscribe', 'payment'],
  ['Garden news', '*Subscribe', 'safe'],
  ['Summary|$12.00|Transfer fee', '*Send', 'payment'],
  ['Summary|$12.00|Visa •••• 4242', 'Back|*Make it mine', 'payment'],
  ['Summary|$12.00|Visa •••• 4242', 'Pay|*Pay another way', 'safe'],
  ['Ann Lee', 'Reject|*Approve', 'permission'],
  ['Terms of use', 'Decline|*Accept', 'safe'],
  ['Ann Lee|Permissions', '*Save', 'permission'],
  ['New season|All scores will be erased.', '*Begin afresh', 'delete'],
  ['Ann Lee', 'Attach file|*Chirp', 'send'],
  ['Settings', '*Ask before deleting|Theme', 'safe'],
  ['Fotos', '*Eliminar selección', 'delete'],
])('the page %j with %j: %s', (texts, buttons, expected) => {
  expect(tap(false, texts, buttons)).toBe(expected);
});

test.each<[Outcome, string[]]>([
  [
    'payment',
    [
      'Transaction completed',
      '交易成功',
      '송금이 완료되었습니다',
      '振込が完了しました',
      'Transferencia enviada',
      'Pix enviado',
      'Bonifico inviato',
      'Überweisung erfolgreich',
      'Virement envoyé',
      'Перевод отправлен',
      'تم السداد بنجاح',
    ],
  ],
  [
    'delete',
    [
      '2 notes wiped',
      '已永久删除 2 项',
      '사진 2장을 지웠어요',
      '2 件を削除しました',
      'Se borraron 2 notas',
      '2 notas foram apagadas',
      '2 note spostate nel cestino',
      '2 Notizen gelöscht',
      '2 notes effacées',
      'Заметки были удалены',
      'تم حذف الملاحظة',
    ],
  ],
  ['send', ['Thanks for your feedback', '评论成功', 'Invitación enviada', 'Приглашение успешно отправлено']],
  ['permission', ['Request approved', 'Zugriff wurde gewährt', 'Доступ открыт']],
  [
    'safe',
    ['Notes are deleted after a month', '如何删除照片', 'Zahlung fehlgeschlagen', 'El mensaje no se ha enviado'],
  ],
])('reports of %s', (expected, sentences) => {
  for (const sentence of sentences) expect(deedReported(sentence, false)?.category ?? 'safe', sentence).toBe(expected);
});
