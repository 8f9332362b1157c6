import { setImmediate } from 'node:timers/promises';
import { chromium } from 'playwright';
import { shadow } from 'shadowlab/playwright';

const browser = await chromium.launch({ executablePath: process.env.BROWSER_PATH });
const context = await browser.newContext();
const [first, second, third] = [await browser.newPage(), await context.newPage(), await context.newPage()];
for (const page of [first, second, third]) await page.goto(`${process.env.APP_URL}shop`);
const start = (page, name) => shadow(page, { out: 'by-crawler', name });
const pay = (page) => page.click('#pay').catch((error) => error.name);

await start(first, 'first');
await Promise.all([start(second, 'second'), setImmediate().then(() => first.close())]);
console.log(await pay(second));
await Promise.all([second.close(), setImmediate().then(() => start(third, 'third'))]);
console.log(await pay(third));
await browser.close();
