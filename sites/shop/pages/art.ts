import type { Product, Shape } from '../catalog.js';
import { type Html, html } from '../html.js';

const CLAY = '#e2cdb0';

/** Each stands on y = 122 of a 200 by 150 canvas, and takes its glaze from `currentColor`. */
const DRAWINGS: Record<Shape, Html> = {
  mug: html`
    <path d="M124 60h7c24 0 24 39 0 39h-7" fill="none" stroke="currentColor" stroke-width="9"/>
    <path d="M62 98h64v12q0 13-14 13H76q-14 0-14-13z" fill="${CLAY}"/>
    <path d="M62 44h64v59c-9 6-14-1-23 2s-15 5-23 1-12 1-18-2z"/>
    <path d="M113 44h13v66q0 13-14 13h-9q10-3 10-15z" fill="#000" opacity=".1"/>
    <ellipse cx="94" cy="44" rx="32" ry="7" fill="#f8f1e4"/>
    <ellipse cx="94" cy="44.6" rx="28" ry="4.8" fill="#5a3c28"/>
    <path d="M71 60v30" stroke="#fff" stroke-width="3.5" opacity=".3"/>
    <path d="M86 29c-6-7 5-9 0-16m15 16c-6-7 5-9 0-16" fill="none" stroke="#fff" stroke-width="2.5"/>`,
  cup: html`
    <path d="M126 77h6c17 0 14 24-11 24" fill="none" stroke="currentColor" stroke-width="6"/>
    <path d="M52 113h96q-6 10-28 10H80q-22 0-28-10z"/>
    <ellipse cx="100" cy="113" rx="48" ry="5" fill="${CLAY}"/>
    <path d="M70 68h60c0 28-8 46-22 46H92c-14 0-22-18-22-46z"/>
    <ellipse cx="100" cy="68" rx="30" ry="6.5" fill="#f8f1e4"/>
    <ellipse cx="100" cy="68.6" rx="26" ry="4.4" fill="#a66a36"/>
    <path d="M79 82q1 12 6 20" fill="none" stroke="#fff" stroke-width="3" opacity=".25"/>
    <path d="M100 52c-7-8 6-11 0-19" fill="none" stroke="#fff" stroke-width="2.5"/>`,
  bowl: html`
    <rect x="79" y="110" width="42" height="13" rx="4" fill="${CLAY}"/>
    <path d="M44 64h112c0 32-23 52-56 52S44 96 44 64z"/>
    <path d="M142 64h14c0 32-23 52-56 52 26-6 42-25 42-52z" fill="#000" opacity=".1"/>
    <ellipse cx="100" cy="64" rx="56" ry="11" fill="#f8f1e4"/>
    <ellipse cx="100" cy="64.6" rx="51" ry="8" fill="#e8d9c0"/>
    <path d="M57 82q5 13 16 20" fill="none" stroke="#fff" stroke-width="3.5" opacity=".3"/>`,
  vase: html`
    <path d="M100 56q0-22 10-38" fill="none" stroke="#5c7a56" stroke-width="2"/>
    <path d="M101 42q-16-1-18-15 15 0 18 15zm3-7q9-10 21-5-8 11-21 5z" fill="#7d9a6c"/>
    <circle cx="111" cy="17" r="6" fill="#e0a04b"/>
    <rect x="84" y="114" width="32" height="9" rx="3" fill="${CLAY}"/>
    <path d="M90 52h20c-5 22 22 22 22 44 0 13-9 22-18 22H86c-9 0-18-9-18-22 0-22 27-22 22-44z"/>
    <path d="M112 70c8 7 20 12 20 26 0 13-9 22-18 22h-8c18-10 20-32 6-48z" fill="#000" opacity=".1"/>
    <ellipse cx="100" cy="52" rx="10" ry="2.5" fill="#f8f1e4"/>
    <path d="M83 85q-8 9-4 19" fill="none" stroke="#fff" stroke-width="3.5" opacity=".3"/>`,
};

export function productArt({ shape, glaze, backdrop }: Pick<Product, 'shape' | 'glaze' | 'backdrop'>): Html {
  return html`
    <svg class="art" aria-hidden="true" viewBox="0 0 200 150" fill="currentColor" stroke-linecap="round"
      style="color: ${glaze}; background: ${backdrop}">
      <ellipse cx="100" cy="123" rx="52" ry="5" fill="#000" opacity=".09"/>
      ${DRAWINGS[shape]}
    </svg>`;
}
