export interface Measure {
  ms: number;
  isRight: boolean;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function cell({ ms, isRight }: Measure): string {
  return `${ms.toFixed(0).padStart(7)} ${isRight ? ' ' : '✗'}`;
}
