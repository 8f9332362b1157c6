/** What a callback's own text gives away. These are only hints: code that cannot be read gets the longer wait. */

const BRANCH =
  /\b(if|while|for|switch|throw|clear[A-Z]\w*|cancel\w*|stop\w*)\b|\?(?![.?]|\w+=)|&&|\|\||\[native code\]/;
/** A call that is a whole statement hands control to code that may end the loop. */
const DELEGATES =
  /(?:[;{]|=>)\s*(?:await\s+)?(?!setTimeout|requestAnimationFrame|fetch)(?:this\.)?[\w$]+\((?:[^()]|\([^()]*\))*\)\s*(?:[;}]|$)|\.(?:apply|call|invoke\w*|next|emit)\(/;
const TAKES_AWAY =
  /remove|hid(e|den)|dismiss|close|fade|destroy|opacity|class(List|Name)|display\s*=\s*.none|(textContent|innerHTML|innerText)\s*=\s*(''|"")|replaceChildren\(\)|set\w*\((false|null|!1|''|"")\)/i;
/** Uses the words of hiding to bring something into sight. */
const REVEALS = /hidden\s*=\s*(false|!1)|remove\w*\(\s*.(hid|d-none|invisible)|add\w*\(\s*.(show|visible|open|active)/i;
const WRITES = /(textContent|innerHTML|innerText)\s*=\s*(?!\s|''|"")|append|fetch\(|location/;

/** For an interval: nothing in it can clear it. */
export function neverStops(source: string): boolean {
  // What awaits a call and then writes the page itself is a poll, and the call only fetches.
  const polling = writesText(source) ? source.replace(/await\s+[\w$]+\(/g, 'fetch(') : source;
  // So does a call with a constant, such as a path.
  const own = polling.replace(/(?<![\w$.])[\w$]+\((?=(\d+|'[^']*'|"[^"]*")\))/g, 'fetch(');
  return !BRANCH.test(source) && !DELEGATES.test(own);
}

/** For an interval: it clears something itself, or is a wrapper round code that may. */
export function mayStopItself(source: string): boolean {
  return /clear|cancel|stop|native code|\.(apply|call|invoke\w*)\(/i.test(source);
}

/** For a timeout or an animation frame: it schedules itself again, whatever happens. */
export function alwaysRepeats(name: string, source: string): boolean {
  const scheduled = [...source.matchAll(/(?:setTimeout|requestAnimationFrame)\(\s*([\w$]+)\s*[,)]/g)];
  return scheduled.some((match) => match[1] === name) && !BRANCH.test(source);
}

/** For a response's handler: it reads the body, or does nothing at all. */
export function onlyParses(source: string): boolean {
  return /^(function)?\s*\(?[\w$]*\)?\s*(=>)?\s*\{?\s*((return )?[\w$]+\.(json|text)\(\);?)?\s*\}?$/.test(
    source.slice(0, 200),
  );
}

/** Every statement of it removes or hides something. */
export function onlyTakesAway(source: string): boolean {
  return TAKES_AWAY.test(source) && !showsMore(source) && statementsOf(source).every((part) => TAKES_AWAY.test(part));
}

/** It writes or reveals something, or removes an element and goes on to other things, so it may bring the result. */
export function showsMore(source: string): boolean {
  const goesOn = /\.remove\(\)/.test(source) && !statementsOf(source).every((part) => TAKES_AWAY.test(part));
  return goesOn || writesText(source) || REVEALS.test(source);
}

/** A minifier joins statements with commas. */
function statementsOf(source: string): string[] {
  const body = source.replace(/^[^{]*?=>|^function[^{]*/, '');
  return body.split(/[;\n]|,(?=\s*[\w$.]+[(=])/).filter((part) => /[(=]/.test(part) && !/setTimeout/.test(part));
}

function writesText(source: string): boolean {
  return WRITES.test(source);
}
