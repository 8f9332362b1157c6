/** Which element a step means. Every field that is set must hold. */
export interface Selector {
  /** Matches whole and ignoring case: literally, else as a regular expression. So does `id`. */
  text?: string;
  id?: string;
  role?: string;
  ref?: string;
  css?: string;
  /** From 0, among the matches from top to bottom. A negative index counts from the end. */
  index?: number;
  enabled?: boolean;
  checked?: boolean;
  focused?: boolean;
  selected?: boolean;
  width?: number;
  height?: number;
  tolerance?: number;
  traits?: ('text' | 'long-text' | 'square')[];
  above?: Selector;
  below?: Selector;
  leftOf?: Selector;
  rightOf?: Selector;
  childOf?: Selector;
  containsChild?: Selector;
  containsDescendants?: Selector[];
}
