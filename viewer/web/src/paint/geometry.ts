import type { Point } from "seamless-client";

export interface Box {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

export const turn = 2 * Math.PI;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** What is left over, from 0 up to `period`, also of a negative value. */
export function wrap(value: number, period: number): number {
  return value - Math.floor(value / period) * period;
}

/** The first of the places `phase`, `phase` ± `step` and so on that is not before `from`. */
export function firstStep(from: number, step: number, phase = 0): number {
  return from + wrap(phase - from, step);
}

/** From 0 to 1. It looks like chance, but is always the same for the same place. */
export function scatter(x: number, y = 0): number {
  return wrap(Math.sin(x * 127.1 + y * 311.7 + 1) * 43758.5453, 1);
}

export function boxAround(x: number, y: number, width: number, height: number): Box {
  return { left: x - width / 2, bottom: y - height / 2, right: x + width / 2, top: y + height / 2 };
}

export function boundsOf(points: readonly Point[]): Box {
  const box = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x);
    box.bottom = Math.min(box.bottom, y);
    box.right = Math.max(box.right, x);
    box.top = Math.max(box.top, y);
  }
  return box;
}

export function cornersOf({ left, bottom, right, top }: Box): Point[] {
  return [
    { x: left, y: bottom },
    { x: right, y: bottom },
    { x: right, y: top },
    { x: left, y: top },
  ];
}

export const middleX = (box: Box): number => (box.left + box.right) / 2;
export const middleY = (box: Box): number => (box.bottom + box.top) / 2;

/** Whether they come nearer to each other than `margin`. */
export function overlap(one: Box, other: Box, margin = 0): boolean {
  return (
    one.left < other.right + margin &&
    other.left < one.right + margin &&
    one.bottom < other.top + margin &&
    other.bottom < one.top + margin
  );
}

/** A convex polygon, with what is needed to draw it often. */
export class Outline {
  readonly box: Box;
  readonly path = new Path2D();
  /** Whether it is an upright rectangle. */
  readonly isBox: boolean;

  constructor(readonly points: readonly Point[]) {
    const box = (this.box = boundsOf(points));
    for (const { x, y } of points) this.path.lineTo(x, y);
    this.path.closePath();
    const near = (one: number, other: number): boolean => Math.abs(one - other) < 0.002;
    this.isBox = points.every(
      ({ x, y }) =>
        (near(x, box.left) || near(x, box.right)) && (near(y, box.bottom) || near(y, box.top)),
    );
  }
}
