/** One WebDriver session of a suite, and its recording. */
import type { DeviceProfile } from '../../config/device.js';
import { BorrowedSession } from '../../drivers/android/borrowed-session.js';
import type { Capabilities } from '../../drivers/android/capabilities.js';
import { RelayedPhone } from '../../drivers/android/relayed-phone.js';
import { AppLostError } from '../../errors.js';
import type { Status } from '../../recording/format.js';
import type { Category } from '../../screen/action.js';
import { isAppId } from '../../screen/steps/url.js';
import type { SuiteGuard } from '../suite/suite-guard.js';
import { SuiteSession, type SuiteSessionOptions } from '../suite/suite-session.js';
import { NoAction, plannerFor } from './planning.js';
import { readCommand } from './reading/commands.js';
import type { Acting, Unread } from './reading/reading.js';
import { Repeats } from './repeats.js';
import { stopFor } from './unread.js';
import {
  asBody,
  fieldsOf,
  JSON_TYPE,
  jsonOf,
  type Reply,
  type ReplyError,
  type Request,
  resultOf,
  type Upstream,
} from './upstream.js';

export interface Shared {
  upstream: Upstream;
  guard: SuiteGuard;
  device: DeviceProfile;
  options: Omit<SuiteSessionOptions, 'allow'> & { allow: Category[] };
}

export interface Created {
  id: string;
  granted: Capabilities;
  name: string | undefined;
  /** Of the request that made it. They may hold a cloud's login. */
  headers: Request['headers'];
}

const READ_TIMEOUT_MS = 30_000;
const NATIVE = 'NATIVE_APP';

export function isGone(reply: Reply): boolean {
  return reply.status === 404 && fieldsOf(resultOf(reply)).error === 'invalid session id';
}

export class ProxiedSession {
  private readonly borrowed: BorrowedSession;
  private readonly phone: RelayedPhone;
  private readonly repeats = new Repeats();
  /** Ends the wait for a command that the phone does not answer. */
  private readonly cut = new AbortController();
  private opened: SuiteSession | undefined;

  private constructor(
    private readonly shared: Shared,
    private readonly created: Created,
  ) {
    this.borrowed = new BorrowedSession(
      (method, path, body) =>
        this.call(method, path, body).catch((error: ReplyError) => {
          throw isGone(error.reply) ? new AppLostError(error.message) : error;
        }),
      created.granted,
    );
    this.phone = new RelayedPhone(this.borrowed, shared.device.settleTimeoutMs);
  }

  static async open(shared: Shared, created: Created): Promise<ProxiedSession> {
    const proxied = new ProxiedSession(shared, created);
    const { appPackage, browserName, autoWebview } = created.granted;
    if (browserName || autoWebview) await proxied.learnContext();
    proxied.opened = await SuiteSession.open(shared.guard, {
      ...shared.options,
      actor: 'proxy',
      name: created.name,
      appId: isAppId(String(appPackage)) ? String(appPackage) : undefined,
      device: shared.device,
      openDriver: async () => proxied.phone,
    });
    return proxied;
  }

  get suite(): SuiteSession {
    return this.opened as SuiteSession;
  }

  /** `route` is the request's path below the session. */
  async handle(request: Request, route: string): Promise<Reply> {
    const { method } = request;
    const reading = readCommand({ method, route, body: jsonOf(request), isInWebView: this.phone.isInWebView });
    if (reading.kind === 'action')
      return this.repeats.once(request, (noteCommit) => this.act(request, reading, noteCommit));
    if (reading.kind === 'unread')
      return this.repeats.once(request, (noteCommit) => this.vet(request, reading, noteCommit));
    this.repeats.forget();
    if (reading.kind === 'setup') await this.stepAside();
    const changesSettings = method === 'POST' && route === 'appium/settings';
    const send = async (): Promise<Reply> => {
      try {
        return await this.shared.upstream.send(request);
      } finally {
        if (method === 'POST' && /(^|\/)context$|^window$|^appium\/app\//.test(route)) await this.learnContext();
      }
    };
    return this.borrowed.forSuite(send, { changesSettings });
  }

  /** Ends the recording, and leaves the session with the suite's settings. */
  async close(status: Status): Promise<void> {
    this.cut.abort();
    if (status === 'interrupted') this.suite.overtake();
    await this.suite.close(status).finally(() => this.borrowed.forSuite(async () => {}));
  }

  private async act(request: Request, acting: Acting, noteCommit: () => void): Promise<Reply> {
    const plan = await plannerFor(
      acting,
      (path) => this.ask(path),
      (path) => this.borrowed.read(path),
    );
    const send = (): Promise<Reply> => {
      if (this.suite.session.isCommitting) noteCommit();
      return this.send(request);
    };
    try {
      return await this.suite.act({ plan, send });
    } catch (error) {
      if (!(error instanceof NoAction)) throw error;
      await this.stepAside();
      return this.send(request);
    }
  }

  private async vet(request: Request, unread: Unread, noteCommit: () => void): Promise<Reply> {
    await this.stepAside();
    const textAt = async (path: string): Promise<string> => String((await this.ask(path)) ?? '');
    const { appPackage, browserName } = this.created.granted;
    const where = {
      app: String(appPackage ?? browserName ?? '') || 'android',
      page: this.phone.isInWebView ? await textAt('url') : undefined,
      label: unread.element && (await textAt(`element/${encodeURIComponent(unread.element)}/text`)),
    };
    const stop = stopFor(unread, where, this.suite.session, this.shared.options.allow);
    this.suite.vet(stop);
    if (stop.guard.verdict === 'stop') noteCommit();
    // A script for the server may switch the context too.
    return this.send(request).finally(() => unread.name.includes('execute_driver') && this.learnContext());
  }

  /** The one place where a command that acts is sent. Its reply is awaited even if the client has hung up. */
  private send(request: Request): Promise<Reply> {
    return this.borrowed.forSuite(() => this.shared.upstream.succeed({ ...request, signal: this.cut.signal }));
  }

  /** Finishes the last turn before a command that makes none changes the screen. */
  private async stepAside(): Promise<void> {
    await this.suite.finishTurn();
    this.phone.disown();
  }

  /** A context that cannot be told is taken for a web view's, in which less is let through. */
  private async learnContext(): Promise<void> {
    this.phone.isInWebView = (await this.call('GET', 'context').catch(() => undefined)) !== NATIVE;
  }

  private ask(path: string): Promise<unknown> {
    return this.borrowed.forSuite(() => this.call('GET', path));
  }

  private async call(method: string, path: string, body?: unknown): Promise<unknown> {
    const { id, headers } = this.created;
    const reply = await this.shared.upstream.succeed({
      method,
      path: `/session/${id}/${path}`,
      headers: { ...JSON_TYPE, ...(headers.authorization && { authorization: headers.authorization }) },
      body: asBody(body),
      signal: AbortSignal.timeout(this.shared.device.commandTimeoutMs ?? READ_TIMEOUT_MS),
    });
    return resultOf(reply);
  }
}
