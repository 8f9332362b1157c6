import type { Page } from './layout.js';
import { notice } from './notice.js';

export function notFoundPage(): Page {
  return { title: 'Not found', content: notice('This shelf is empty', 'We could not find that page.') };
}
