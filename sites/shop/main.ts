import { editions, isEditionName } from './editions.js';
import { startShop } from './server.js';

const edition = process.env.SHOP_EDITION || 'original';
if (!isEditionName(edition)) {
  console.error(`SHOP_EDITION is "${edition}", but must be ${Object.keys(editions).join(' or ')}.`);
  process.exit(2);
}

const shop = await startShop({ port: Number(process.env.PORT ?? 0), edition });
console.log(shop.url);
