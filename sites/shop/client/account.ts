import { find } from './dom.js';

find('#delete-account').addEventListener('submit', (event) => {
  if (!confirm('Delete your account? This cannot be undone.')) event.preventDefault();
});
