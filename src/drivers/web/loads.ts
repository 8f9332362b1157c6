import type { BrowserContext, Frame, Request } from 'playwright';

export interface Load {
  kind: 'page' | 'code' | 'picture';
  url: string;
  age: number;
}

const KINDS: Record<string, Load['kind']> = {
  document: 'code',
  script: 'code',
  stylesheet: 'code',
  image: 'picture',
  font: 'picture',
};

/** The requests that no script in the page sees: documents, scripts, styles and pictures. */
export class Loads {
  private readonly pending = new Map<Request, { kind: Load['kind']; frame?: Frame; startedAt: number }>();
  private sleeper: (() => void) | undefined;

  constructor(context: BrowserContext) {
    context.on('request', (request) => this.start(request));
    context.on('requestfinished', (request) => this.end(request));
    context.on('requestfailed', (request) => this.end(request));
    context.on('page', (page) => {
      // The browser does not always report the requests that a frame leaves behind.
      page.on('framedetached', (frame) => this.forget(frame));
      page.on('close', () => this.forget(page.mainFrame()));
    });
  }

  /** What is loading now is older than the action. */
  reset(): void {
    this.pending.clear();
  }

  list(): Load[] {
    const now = performance.now();
    // A pop-up that closes at once leaves its first request behind.
    for (const [request, { frame }] of this.pending)
      if (!frame && frameOf(request)?.page().isClosed()) this.end(request);
    return [...this.pending].map(([request, { kind, startedAt }]) => ({
      kind,
      url: request.url(),
      age: now - startedAt,
    }));
  }

  /** Resolves when a load next ends. */
  nextEnd(): Promise<void> {
    return new Promise((resolve) => {
      this.sleeper = resolve;
    });
  }

  private start(request: Request): void {
    const kind = KINDS[request.resourceType()];
    if (!kind || request.serviceWorker()) return;
    const frame = frameOf(request);
    const isPage = request.isNavigationRequest() && !frame?.parentFrame();
    if (request.isNavigationRequest() && frame) this.forget(frame);
    this.pending.set(request, { kind: isPage ? 'page' : kind, frame, startedAt: performance.now() });
  }

  private end(request: Request): void {
    if (this.pending.delete(request)) this.sleeper?.();
  }

  private forget(frame: Frame): void {
    for (const [request, load] of this.pending) if (load.frame === frame) this.end(request);
  }
}

/** A new tab's first request comes before its frame, and asking for it throws. */
function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}
