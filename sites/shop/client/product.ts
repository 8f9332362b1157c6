import { find } from './dom.js';
import { postForm } from './post-form.js';

const TOAST_MS = 4000;

const addToCartForm = find<HTMLFormElement>('#add-to-cart');

addToCartForm.addEventListener('submit', async (event) => {
  event.preventDefault();
  const answer = await postForm(addToCartForm);
  if (answer.location) location.assign(answer.location);
  if (answer.cartCount) find('nav a[href="/cart"]').textContent = `Cart (${answer.cartCount})`;
  if (answer.message) showToast(answer.message);
});

// Both forms share one select, and an element can belong to only one.
find<HTMLFormElement>('#one-click').addEventListener('formdata', ({ formData }) => {
  formData.set('quantity', find<HTMLSelectElement>('#quantity').value);
});

function showToast(message: string): void {
  document.querySelector('.toast')?.remove();
  const toast = Object.assign(document.createElement('p'), {
    className: 'toast',
    role: 'status',
    textContent: message,
  });
  document.body.append(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
}
