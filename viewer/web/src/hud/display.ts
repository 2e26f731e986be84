export interface Row {
  readonly id: number;
  readonly name: string;
  readonly rank: number;
  readonly score: string;
  readonly isOut: boolean;
}

/** All that a game has to say at one moment. What is left out is not shown. */
export interface Display {
  title?: string;
  detail?: string;
  /** Time is running out. */
  isUrgent?: boolean;
  note?: string;
  shout?: string;
  rows?: readonly Row[];
  /** With a heading, the rows fill the middle of the screen. */
  heading?: string;
  footer?: string;
}

export const urgentSeconds = 10;

/** Such as 1:05.3. */
export function clockText(seconds: number, decimals = 0): string {
  const units = Math.floor(Math.max(seconds, 0) * 10 ** decimals + 1e-6) / 10 ** decimals;
  const rest = (units % 60).toFixed(decimals).padStart(decimals === 0 ? 2 : decimals + 3, "0");
  return `${Math.floor(units / 60)}:${rest}`;
}

/** The parts that are not empty, with dots between them. */
export function dotted(...parts: string[]): string {
  return parts.filter((part) => part !== "").join(" · ");
}
