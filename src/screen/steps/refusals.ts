import { didYouMean, nearMisses } from '../suggest.js';
import { quoted } from './problems.js';

/** Maestro's commands that are not ours, by the reason. */
const LACKING = byName({
  'evalScript runScript assertTrue': 'flows run no JavaScript. For logic, drive a session from the library.',
  'assertWithAI assertNoDefectsWithAI extractTextWithAI':
    'no screen goes to an AI service. Use assertVisible or copyTextFrom.',
  'inputRandomText inputRandomNumber inputRandomEmail inputRandomPersonName inputRandomCityName inputRandomCountryName inputRandomColorName':
    'random input cannot be repeated. Use inputText with a variable.',
  retry: 'an action is sent at most once, as a second try could pay twice. To wait, use extendedWaitUntil.',
  'takeScreenshot startRecording stopRecording': 'every turn is recorded with a screenshot already. Remove the step.',
  assertScreenshot: 'screens are compared by their elements, not their pixels. Use assertVisible.',
  'stopApp killApp': 'launchApp stops the app before it starts it. To leave the app, use pressKey: Home.',
  'clearState clearKeychain': 'state is cleared at launch. Use launchApp: { clearState: true }.',
  setPermissions: 'no permission is given unasked. Answer the request in a step with allow: permission.',
  setClipboard: 'only copyTextFrom fills the clipboard. To type a fixed text, use inputText.',
  addMedia: 'flows put no files on a device. To give a file to a page, use upload.',
  openBrowser: 'use openLink.',
  'setLocation travel setOrientation setAirplaneMode toggleAirplaneMode setDarkMode toggleDarkMode assertDarkMode assertLightMode':
    "flows cannot read or change a device's settings.",
});

/** What other tools call our commands. */
const OTHER_NAMES = byName({
  'click tap check': 'tapOn',
  'dblclick doubleclick': 'doubleTapOn',
  'type fill': 'inputText',
  'goto open visit navigate': 'openLink',
  press: 'pressKey',
  'wait waitfor sleep': 'extendedWaitUntil',
  'expect assert': 'assertVisible',
  'include import': 'runFlow',
});

function byName(groups: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(groups).flatMap(([names, value]) => names.split(' ').map((name) => [name, value])));
}

export function isLackingCommand(name: string): boolean {
  return LACKING.has(name);
}

/** Why a name is none of the known commands, and what to write instead. */
export function whyNotACommand(name: string, known: readonly string[]): string {
  if (LACKING.has(name)) return `${name} is not supported: ${LACKING.get(name)}`;
  if (name === 'runFlow' || name === 'repeat') return `${name} works only in a flow file. Send its steps one by one.`;
  const [, first = '', separator] = /^(\w+)(:|\s)/.exec(name) ?? [];
  if (known.includes(first)) {
    // The rest may be text that was meant to be typed, so it is not repeated.
    return separator === ':'
      ? `Put a space after "${first}:".`
      : `Put a colon after "${first}", or the next command on a line of its own.`;
  }
  const [lacking] = nearMisses(name, [...known, ...LACKING.keys()]).filter(isLackingCommand);
  const otherName = OTHER_NAMES.get(name.toLowerCase());
  const suggestion =
    (otherName && known.includes(otherName) ? `Did you mean "${otherName}"?` : undefined) ??
    (lacking && `${lacking} is not supported either: ${LACKING.get(lacking)}`) ??
    didYouMean(name, known) ??
    `The commands are ${known.join(', ')}.`;
  return `Unknown command ${quoted(name)}. ${suggestion}`;
}
