import { join } from 'node:path';
import { shownPath } from '../../config/paths.js';
import { ownSignal } from '../../models/own-signal.js';
import type { TokenBudget } from '../budget.js';
import { mistakeAt, type Place } from './jsonl.js';
import type { Notify } from './options.js';
import { Pacer } from './pacer.js';
import { RESULT_FILES, ResultsFile, type Saved } from './results-file.js';
import { digestOf, NO_ANSWER, Row } from './row.js';
import type { Entry } from './sources.js';
import { type Answer, type Stage, serverOf } from './stages.js';

export interface StageCounts {
  stage: Stage['name'];
  model: string;
  file: string;
  rows: number;
  /** Answered by an earlier run. */
  reused: number;
  /** Answered by this run. */
  answered: number;
  failed: number;
}

export interface RunContext {
  out: string;
  budget: TokenBudget;
  /** Ends the requests that are under way. */
  signal: AbortSignal;
  /** Whether no more are to be started. */
  isStopping(): boolean;
  notify: Notify;
}

/** One stage of one run: asks about the rows that have no answer yet, and saves each as it comes. */
export class StageRun {
  readonly counts: StageCounts;
  private readonly results: ResultsFile;
  private readonly pacer: Pacer;
  private readonly server: string;
  private readonly failedBefore = new Set<Entry>();
  /** Failures wait here until the server has answered once, so that a wrong address or key leaves the files alone. */
  private heldBack: (() => void)[] | undefined = [];

  constructor(
    readonly stage: Stage,
    private readonly entries: Entry[],
    private readonly context: RunContext,
  ) {
    const file = join(context.out, RESULT_FILES[stage.name]);
    this.results = new ResultsFile(file, stage.name, context.notify);
    this.results.keepOnly(new Set(entries.map(stage.requestOf)));
    this.pacer = new Pacer(stage.model.concurrency);
    this.server = serverOf(stage.model);
    for (const entry of entries) if (this.savedFor(entry)?.failed) this.failedBefore.add(entry);
    const reused = entries.flatMap((entry) => (this.isAnswered(entry) ? (this.savedFor(entry) ?? []) : []));
    const { name: model } = stage.model;
    this.counts = {
      stage: stage.name,
      model,
      file,
      rows: entries.length,
      reused: reused.length,
      answered: 0,
      failed: 0,
    };
    this.tellOfEarlierRuns(reused);
  }

  get outage(): string | undefined {
    return this.pacer.outage;
  }

  get isComplete(): boolean {
    const { rows, reused, answered, failed } = this.counts;
    return reused + answered + failed === rows;
  }

  savedFor(entry: Entry): Saved | undefined {
    return this.results.get(this.stage.requestOf(entry) ?? '');
  }

  isAnswered(entry: Entry): boolean {
    return this.savedFor(entry)?.failed === false;
  }

  hasFailedBefore(entry: Entry): boolean {
    return this.failedBefore.has(entry);
  }

  /**
   * Resolves once the row is saved, or will not be by this run. `place` is asked each time, since rows move.
   * `meanwhile` is work to do while the reply is awaited.
   */
  async settle(entry: Entry, place: () => Place, meanwhile?: (row: Row) => void): Promise<void> {
    const { stage, context } = this;
    if (this.isAnswered(entry)) return;
    const read = (): Row => rowOf(entry, place());
    const answer = await this.pacer.run(async () => {
      // Marking a row that has no prediction costs nothing, and keeps a stopped run's figures honest.
      if (context.isStopping() && entry.prediction !== NO_ANSWER) return undefined;
      const row = read();
      const send = () => stage.answer(row, ownSignal(context.signal));
      const estimate = stage.estimate(row);
      const [reply] = await Promise.all([
        estimate ? context.budget.spend(estimate, send) : send(),
        meanwhile && this.pacer.nextTurn().then(() => meanwhile(row)),
      ]);
      return reply && { ...reply, row };
    }, this.hasFailedBefore(entry));
    if (!answer || answer.failure?.kind === 'aborted') return;
    const { row, ...rest } = answer;
    if (answer.failure && this.heldBack) this.heldBack.push(() => this.save(entry, read(), rest));
    else {
      this.release();
      this.save(entry, row, rest);
    }
  }

  /** Saves the failures that were held back, unless the server was to blame for them. */
  release(): void {
    if (this.outage) return;
    const saves = this.heldBack ?? [];
    this.heldBack = undefined;
    for (const save of saves) save();
  }

  finish(): void {
    this.results.finish(this.entries.flatMap((entry) => this.stage.requestOf(entry) ?? []));
  }

  private save(entry: Entry, row: Row, { fields, error, raw, isCutOff, tokens }: Answer): void {
    const { name, model, prompts, keyFrom: key_from } = this.stage;
    const request = this.stage.requestOf(entry) as string;
    const answer = error ? NO_ANSWER : digestOf(fields.gen ?? fields.judge_raw_output);
    const { server } = this;
    const origin = { rows: this.entries.length, request, answer, server, key_from };
    const stamp = { model: model.name, prompts, error, cut_off: isCutOff ? raw : undefined, tokens, ...origin };
    this.results.add(request, row.with(name, fields, stamp), { answer, server, failed: error !== undefined });
    this.counts[error ? 'failed' : 'answered']++;
  }

  private tellOfEarlierRuns(reused: Saved[]): void {
    const { foreign, path } = this.results;
    const elsewhere = reused.filter(({ server }) => server !== this.server).length;
    const { notify } = this.context;
    const file = shownPath(path);
    if (reused.length > 0) notify(`${file} already answers ${reused.length} of ${this.entries.length} rows.`);
    if (elsewhere > 0) notify(`${elsewhere} of them came from another address. If its model differs, use a new --out.`);
    if (foreign > 0) {
      const cause = 'they are of another model, settings, prompt, data set or program';
      notify(`${file}: ${foreign} of its rows are not used, since ${cause}.`);
    }
  }
}

function rowOf({ key }: Entry, place: Place): Row {
  const row = Row.at(place);
  if (!key.startsWith(row.digest())) throw mistakeAt(place, 'The file has changed during the run.');
  return row;
}
