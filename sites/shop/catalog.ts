import type { Edition } from './editions.js';

export type Shape = 'mug' | 'cup' | 'bowl' | 'vase';

export interface Product {
  id: string;
  name: string;
  description: string;
  cents: number;
  shape: Shape;
  glaze: string;
  backdrop: string;
}

const PRODUCTS: Product[] = [
  {
    id: 'blue-mug',
    name: 'Blue mug',
    description: 'A deep cobalt glaze over speckled stoneware, with a handle that fits three fingers. Holds 350 ml.',
    cents: 2400,
    shape: 'mug',
    glaze: '#33589c',
    backdrop: '#dde5f0',
  },
  {
    id: 'sand-mug',
    name: 'Sand mug',
    description: 'Warm and matte, with thick walls that keep tea hot through a long chapter. Holds 350 ml.',
    cents: 2200,
    shape: 'mug',
    glaze: '#d3a15c',
    backdrop: '#f4e9d6',
  },
  {
    id: 'moss-mug',
    name: 'Moss mug',
    description: 'A green ash glaze that pools a little differently on every piece. Holds 350 ml.',
    cents: 2400,
    shape: 'mug',
    glaze: '#5c7a56',
    backdrop: '#e1e8d9',
  },
  {
    id: 'espresso-cup',
    name: 'Espresso cup',
    description: 'A small charcoal cup on its own saucer, for the first coffee of the day. Holds 90 ml.',
    cents: 1600,
    shape: 'cup',
    glaze: '#3f4147',
    backdrop: '#e8e4de',
  },
  {
    id: 'breakfast-bowl',
    name: 'Breakfast bowl',
    description: 'Wide enough for porridge and deep enough for noodles, in a rust red glaze. 16 cm across.',
    cents: 2900,
    shape: 'bowl',
    glaze: '#b8583a',
    backdrop: '#f5e0d5',
  },
  {
    id: 'bud-vase',
    name: 'Bud vase',
    description: 'A round body and a narrow neck that holds a single stem upright. 14 cm tall.',
    cents: 3400,
    shape: 'vase',
    glaze: '#3d7f80',
    backdrop: '#d9e9e6',
  },
];

function catalog(edition: Edition): Product[] {
  return PRODUCTS.map((product) => ({ ...product, cents: edition.newPrices[product.id] ?? product.cents }));
}

export function findProduct(id: string, edition: Edition): Product | undefined {
  return catalog(edition).find((product) => product.id === id);
}

export function searchProducts(query: string, edition: Edition): Product[] {
  const words = query.toLowerCase().split(/\s+/);
  return catalog(edition).filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
}
