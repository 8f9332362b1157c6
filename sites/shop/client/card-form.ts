import { find } from './dom.js';
import { postForm } from './post-form.js';

const CARD_DIGITS = 16;

const form = find<HTMLFormElement>('form');
const cardNumber = find<HTMLInputElement>('[name=number]');
const payButton = find<HTMLButtonElement>('button');
const hint = find('.hint');
const error = find('.error');

cardNumber.addEventListener('input', () => {
  const caret = groupDigits(cardNumber.value.slice(0, cardNumber.selectionStart ?? undefined)).length;
  cardNumber.value = groupDigits(cardNumber.value);
  cardNumber.setSelectionRange(caret, caret);
});

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  showBusy(true);
  const answer = await postForm(form);
  if (answer.location) return parent.location.assign(answer.location);

  showBusy(false);
  error.textContent = answer.message ?? '';
  error.hidden = false;
  hint.hidden = true;
});

function groupDigits(text: string): string {
  const digits = text.replace(/\D/g, '').slice(0, CARD_DIGITS);
  return digits.replace(/\d{4}(?=\d)/g, '$& ');
}

function showBusy(busy: boolean): void {
  payButton.disabled = busy;
  form.ariaBusy = busy ? 'true' : null;
}
