/** A password that is written in a flow would travel with it, so such a flow is refused. */
import type { Flow, FlowCommand } from '../../actors/flow/flow.js';
import { shownPath } from '../../config/paths.js';
import { Redactor } from '../../privacy/redactor.js';
import { secretsTypedIn } from '../../privacy/script.js';
import { CREDENTIAL_NAME } from '../../privacy/words.js';
import type { Step } from '../../screen/step.js';
import { mapTexts, substitute } from '../../screen/variables.js';

type Values = Record<string, string>;

const LOGIN_IN_URL = /\/\/[^/@\s:]*:(?!\$\{)[^/@\s]+@/;
/** What the redactor puts in the place of a card, an IBAN or a token. A contact gets a look-alike, and may travel. */
const STAND_IN = /\[(password|card number|security code|one-time code|IBAN|secret|token)\b[^\]]*\]/g;

/** One message for each place. None repeats the value. */
export function writtenSecretsOf(flow: Flow): string[] {
  const found = new Map<string, string>();
  const steps: { step: Step; place: string }[] = [];
  const redactor = new Redactor(process.env);
  const search = (data: unknown, place: string): void =>
    void mapTexts(data, (text) => {
      const kinds = [...redactor.text(text).matchAll(STAND_IN)].filter(([standIn]) => !text.includes(standIn));
      const kind = LOGIN_IN_URL.test(text) ? 'password' : kinds[0]?.[1];
      if (kind) found.set(place, kind);
      return text;
    });
  const enter = (env: Values, outer: Values, place: string): Values => {
    const values = { ...outer };
    // What is declared public is no secret, and its name stands for it here.
    const undeclared = Object.entries(env).filter(([name]) => !flow.publicVariables.includes(name));
    for (const [name, written] of undeclared) {
      values[name] = filled(written, values);
      if (CREDENTIAL_NAME.test(name) && name !== 'key' && /^(?!.*\$\{)./s.test(written))
        found.set(place, `value of ${name}`);
    }
    search(
      undeclared.map(([, written]) => written),
      place,
    );
    return values;
  };
  const walk = (commands: FlowCommand[], values: Values): void => {
    for (const command of commands) {
      const { place } = command;
      if (command.kind === 'step') steps.push({ step: mapTexts(command.step, (text) => filled(text, values)), place });
      else walk(command.commands, command.kind === 'group' ? enter(command.env, values, place) : values);
    }
  };
  const header = shownPath(flow.file);
  walk([...flow.commands, ...flow.onComplete], enter(flow.env, {}, header));
  search([flow.goal, flow.target.url, flow.target.site?.url], header);
  for (const { step, place } of steps) if (step.command !== 'upload') search(step, place);
  for (const { text, kind } of secretsTypedIn(steps.map(({ step }) => step))) {
    const typing = steps.find(({ step }) => step.command === 'inputText' && step.text === text);
    found.set(typing?.place ?? header, kind);
  }
  return [...found].map(
    ([place, kind]) =>
      `${place}: The ${kind} written here would pass through the queue. Write \${NAME} in its place, and give NAME to the workers with --secret.`,
  );
}

function filled(text: string, values: Values): string {
  return substitute(text, (name) => (Object.hasOwn(values, name) ? values[name] : `\${${name}}`));
}
