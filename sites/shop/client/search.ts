import { find } from './dom.js';

const DEBOUNCE_MS = 150;

const searchBox = find<HTMLInputElement>('input[type=search]');
const spinner = find('.spinner');
const results = find('#results');
let debounceTimer: number | undefined;

searchBox.addEventListener('input', () => {
  showBusy(true);
  clearTimeout(debounceTimer);
  debounceTimer = window.setTimeout(() => search(searchBox.value), DEBOUNCE_MS);
});

async function search(query: string): Promise<void> {
  const found = await fetchResults(query).catch(() => '<p class="error" role="alert">We could not reach the shop.</p>');
  const overtaken = query !== searchBox.value;
  if (overtaken) return;
  results.innerHTML = found;
  showBusy(false);
}

async function fetchResults(query: string): Promise<string> {
  const response = await fetch(`/search?${new URLSearchParams({ q: query })}`);
  if (!response.redirected) return response.text();
  location.assign(response.url);
  return '';
}

function showBusy(busy: boolean): void {
  spinner.hidden = !busy;
  results.ariaBusy = busy ? 'true' : null;
}
