import type { Destination } from '../config/destination.js';
import { checkServer, type DeviceProfile } from '../config/device.js';
import type { Environment } from '../config/model-profile.js';
import type { Redactor } from '../privacy/redactor.js';
import { secretsTypedIn } from '../privacy/script.js';
import { defined } from '../screen/steps/values.js';
import { COPIED_TEXT, mapTexts, substitute, variablesIn } from '../screen/variables.js';

/** A value, and the same value with each secret in it as `${NAME}`. */
interface Value {
  real: string;
  shown: string;
}

/** Fills in `${NAME}`s, and tells the redactor of each secret before anything can show it. */
export class Variables {
  private scope = new Map<string, Value>();
  private copied: string | undefined;

  constructor(
    private readonly environment: Environment,
    private readonly publicNames: readonly string[],
    private readonly redactor: Redactor,
  ) {}

  /** Fills in every text of plain data, such as a step. */
  fill<Data>(data: Data): Data {
    return mapTexts(data, (text) => this.redactor.reveal(this.valueOf(text).real));
  }

  /** As `fill`, but `${PORT}` stays for the driver, which chooses it. */
  private fillUrl(url: string): string {
    return this.fill(url.replace(/:\$\{PORT\}/, (port) => port.replace('$', '\\$')));
  }

  /** A profile for a cloud keeps its login in variables. */
  fillDevice(profile: DeviceProfile): DeviceProfile {
    const { server, capabilities, apk, avd, serial, start } = profile;
    const filled = this.fill({ server, capabilities, apk, avd, serial: start ? undefined : serial });
    const device = { ...profile, ...defined(filled) };
    checkServer(device);
    return device;
  }

  /** `isWritten` says that a site's URL still holds its variables, as one from a flow's header does. */
  fillDestination(destination: Destination, isWritten = false): Destination {
    if (destination.platform === 'android') return { ...destination, device: this.fillDevice(destination.device) };
    const { site } = destination;
    return isWritten ? { ...destination, site: { ...site, url: this.fillUrl(site.url) } } : destination;
  }

  /** Learns the secrets that `data` will use, since a screen may show one before a step types it. */
  foresee(data: unknown): void {
    for (const name of variablesIn(data)) this.lookUp(name);
    for (const { text, kind } of secretsTypedIn(data)) this.redactor.secrets.addOfKind(text, kind);
  }

  /** Sets variables until the returned function is called. Each may refer to those before it. */
  define(values: Record<string, string>): () => void {
    const outer = this.scope;
    this.scope = new Map(outer);
    for (const [name, text] of Object.entries(values)) this.scope.set(name, this.valueOf(text));
    return () => {
      this.scope = outer;
    };
  }

  copy(text: string): void {
    this.copied = text;
  }

  private valueOf(text: string): Value {
    const real = substitute(text, (name) => this.lookUp(name)?.real);
    const shown = substitute(text, (name) => this.lookUp(name)?.shown);
    // A short secret is not looked for inside other text, so this whole text has to be known as well.
    if (real !== shown && this.redactor.text(real) !== this.redactor.text(shown))
      this.redactor.secrets.add(real, shown);
    return { real, shown };
  }

  private lookUp(name: string): Value | undefined {
    const scoped = this.scope.get(name);
    const real =
      name === COPIED_TEXT ? this.copied : Object.hasOwn(this.environment, name) ? this.environment[name] : undefined;
    if (scoped || real === undefined) return scoped;
    if (name === COPIED_TEXT || this.publicNames.includes(name)) return { real, shown: real };
    this.redactor.secrets.add(real, `\${${name}}`);
    return { real, shown: `\${${name}}` };
  }
}
