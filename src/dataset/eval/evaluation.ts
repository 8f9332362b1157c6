import { type Stop, TokenBudget, tokenCount } from '../budget.js';
import type { Place } from './jsonl.js';
import { type Comparer, comparerOf } from './observations.js';
import type { Notify } from './options.js';
import type { Plan } from './plan.js';
import { NO_ANSWER, Row } from './row.js';
import { type Measure, measure, type Scores, scoresOf } from './scores.js';
import { type Entry, inCacheOrder } from './sources.js';
import { type StageCounts, StageRun } from './stage-run.js';

export interface StageEstimate extends Pick<StageCounts, 'stage' | 'model' | 'rows' | 'reused'> {
  requests: number;
  prompt: number;
  /** Without reasoning. */
  completion: number;
}

/** The `infer` and `judge` stages over one set of rows. Each row goes to the judge as soon as it is predicted. */
export class Evaluation {
  readonly budget: TokenBudget;
  private readonly entries: Entry[];
  private readonly infer?: StageRun;
  private readonly judge?: StageRun;
  private readonly measures = new Map<Entry, Measure>();
  private readonly abort = new AbortController();

  /** Reads what earlier runs have saved. */
  constructor({ out, entries, infer, judge }: Plan, tokenBudget: number | undefined, notify: Notify) {
    this.entries = entries;
    this.budget = new TokenBudget(tokenBudget);
    // A model that is down does not keep the judge from the predictions that there are.
    const isStopping = () => this.abort.signal.aborted || this.budget.isExhausted || this.judge?.outage !== undefined;
    const context = { out, budget: this.budget, signal: this.abort.signal, isStopping, notify };
    this.infer = infer && new StageRun(infer, entries, context);
    for (const entry of entries) if (this.infer?.isAnswered(entry)) this.notePrediction(entry);
    this.judge = judge && new StageRun(judge, entries, context);
  }

  get counts(): StageCounts[] {
    return this.runs.map(({ counts }) => counts);
  }

  estimate(): StageEstimate[] {
    return this.runs.map((run) => {
      const { stage, model, rows, reused } = run.counts;
      const total = { stage, model, rows, reused, requests: 0, prompt: 0, completion: 0 };
      for (const entry of this.entries.filter((one) => !run.isAnswered(one))) {
        const estimate = run.stage.estimate(Row.at(this.placeOf(entry)));
        if (!estimate) continue;
        total.requests++;
        total.prompt += estimate.prompt;
        total.completion += estimate.completion;
      }
      return total;
    });
  }

  /** Resolves with the reason if it stopped before every row was tried. All that was answered is saved. */
  async run(signal: AbortSignal): Promise<Stop | undefined> {
    const { infer, judge } = this;
    signal.addEventListener('abort', () => this.abort.abort());
    // A row that failed before goes last, so that it cannot hold up the others.
    const isRetry = (entry: Entry): number => Number(this.runs.some((run) => run.hasFailedBefore(entry)));
    const queue = inCacheOrder(this.entries).sort((one, other) => isRetry(one) - isRetry(other));
    const predictAndJudge = async (entry: Entry): Promise<void> => {
      if (infer) await this.settle(infer, entry, () => entry.place);
      this.notePrediction(entry);
      if (entry.prediction && entry.prediction !== NO_ANSWER) await judgeRow(entry);
    };
    const judgeRow = (entry: Entry) => judge && this.settle(judge, entry, () => this.placeOf(entry));
    try {
      await Promise.all(queue.map(predictAndJudge));
      infer?.release();
      for (const entry of queue) this.notePrediction(entry);
      // These need no request, so they must not pass for a sign that the judge's server works.
      await Promise.all(queue.filter(({ prediction }) => prediction === NO_ANSWER).map(judgeRow));
      judge?.release();
    } catch (error) {
      this.abort.abort();
      throw error;
    }
    for (const run of this.runs) run.finish();
    return this.runs.every(({ isComplete }) => isComplete) ? undefined : this.whyStopped();
  }

  /** Of the rows that have got anywhere. */
  scores(): Scores {
    const measures = this.entries.flatMap((entry) => {
      const saved = this.judge?.savedFor(entry) ?? this.infer?.savedFor(entry);
      return saved ? (this.measures.get(entry) ?? measure(Row.at(saved.place))) : [];
    });
    return scoresOf(measures);
  }

  private get runs(): StageRun[] {
    return [this.infer, this.judge].filter((run) => run !== undefined);
  }

  private whyStopped(): Stop {
    if (this.abort.signal.aborted) return { by: 'interrupt', reason: 'Interrupted.' };
    const down = this.runs.find(({ outage, isComplete }) => outage && !isComplete);
    if (down) return { by: 'server', reason: `${down === this.judge ? 'Judge' : 'Model'}: ${down.outage}` };
    const limit = tokenCount(this.budget.limit);
    return { by: 'budget', reason: `The next request would pass the budget of ${limit} tokens.` };
  }

  /** The last stage also scores its rows, in the time that it would spend waiting. */
  private async settle(run: StageRun, entry: Entry, place: () => Place): Promise<void> {
    if (run !== this.runs.at(-1)) return run.settle(entry, place);
    let comparer: Comparer | undefined;
    await run.settle(entry, place, (row) => {
      comparer = comparerOf(row);
    });
    const saved = run.savedFor(entry);
    if (comparer && saved?.failed === false) this.measures.set(entry, measure(Row.at(saved.place), comparer));
  }

  private notePrediction(entry: Entry): void {
    if (this.infer) entry.prediction = this.infer.savedFor(entry)?.answer;
  }

  /** The row with its prediction, if it has one. */
  private placeOf(entry: Entry): Place {
    return (entry.prediction && this.infer?.savedFor(entry)?.place) || entry.place;
  }
}
