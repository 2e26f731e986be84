// Pieces of terrain that touch or overlap are drawn as the one surface that they are to a player.
import type { Point } from "seamless-client";
import type { Outline } from "../geometry.js";

/** A stretch of a piece's side that lies open to the air. A floor runs from right to left. */
export interface Edge {
  readonly start: Point;
  readonly end: Point;
  readonly isFloor: boolean;
}

const justOutside = 0.03;

export function openEdges({ points }: Outline, neighbours: readonly Outline[]): Edge[] {
  const edges: Edge[] = [];
  points.forEach((start, index) => {
    const end = points[(index + 1) % points.length];
    const length = Math.hypot(end.x - start.x, end.y - start.y);
    const at = (share: number, out = 0): Point => ({
      x: start.x + (end.x - start.x) * share + ((end.y - start.y) / length) * out,
      y: start.y + (end.y - start.y) * share - ((end.x - start.x) / length) * out,
    });
    const isFloor = start.x - end.x > 0.4 * length;
    const covered = neighbours
      .map((other) => stretchInside(other.points, at(0, justOutside), at(1, justOutside)))
      .filter(([from, to]) => from < to)
      .sort(([one], [other]) => one - other);
    let open = 0;
    for (const [from, to] of [...covered, [1, 1]]) {
      if ((from - open) * length > 2 * justOutside) {
        edges.push({ start: at(open), end: at(from), isFloor });
      }
      open = Math.max(open, to);
    }
  });
  return edges;
}

/** The part of a line, from 0 at its start to 1 at its end, that is within a convex polygon. */
function stretchInside(points: readonly Point[], start: Point, end: Point): [number, number] {
  let [from, to] = [0, 1];
  for (const [index, corner] of points.entries()) {
    const next = points[(index + 1) % points.length];
    const depth = ({ x, y }: Point): number =>
      (next.x - corner.x) * (y - corner.y) - (next.y - corner.y) * (x - corner.x);
    const [first, last] = [depth(start), depth(end)];
    if (first < 0 && last < 0) return [1, 0];
    if (first < 0) from = Math.max(from, first / (first - last));
    if (last < 0) to = Math.min(to, first / (first - last));
  }
  return [from, to];
}

export function heightAt({ start, end }: Edge, x: number): number {
  return start.y + ((end.y - start.y) * (x - start.x)) / (end.x - start.x);
}
