import { deedsOf, missingAllowances, type Verdict } from '../../guard/verdict.js';
import type { Answer, Permit } from '../../recording/format.js';
import type { Category } from '../../screen/action.js';
import type { Ask, Question } from './question.js';

/** What one turn may commit, and on whose word. */
export class Permits {
  private readonly given: Permit[];
  private answer: Answer | undefined;

  constructor(
    byStep: Category[],
    byRun: Category[],
    private readonly ask: Ask | undefined,
  ) {
    const permits = (by: Permit['by'], categories: Category[]): Permit[] =>
      categories.map((category) => ({ category, by }));
    this.given = [...permits('step', byStep), ...permits('run', byRun)];
  }

  get canAsk(): boolean {
    return this.ask !== undefined;
  }

  missingFor(guard: Verdict): Category[] {
    return missingAllowances(guard, this.categories);
  }

  /** Whether the action may go, if need be after asking. */
  async clear(question: Omit<Question, 'needs'>): Promise<boolean> {
    const needs = this.missingFor(question.guard);
    if (needs.length === 0) return true;
    const answer = await this.ask?.({ ...question, needs });
    this.answer = answer === 'allow' || answer === 'harmless' || answer === 'refuse' ? answer : undefined;
    if (answer !== 'allow' && answer !== 'harmless') return false;
    this.given.push(...needs.map((category) => ({ category, by: 'person' as const })));
    return true;
  }

  /** For the log. */
  recordOf(guard: Verdict): { guard: Verdict; allowed?: Category[]; allowedBy?: Permit[]; answer?: Answer } {
    if (guard.verdict === 'safe') return { guard };
    const used = deedsOf(guard).flatMap((names) => this.given.find(({ category }) => names.includes(category)) ?? []);
    return { guard, allowed: this.categories, allowedBy: [...new Set(used)], answer: this.answer };
  }

  private get categories(): Category[] {
    return [...new Set(this.given.map(({ category }) => category))];
  }
}
