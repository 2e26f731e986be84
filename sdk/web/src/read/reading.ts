// What all readers of the C API share.
import type { Point } from "../api/level.js";
import * as c from "../engine/bindings.js";

export type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/** An enum's names, indexed by their numbers. */
function namesOf<Name extends string>(codes: Readonly<Record<Name, number>>): readonly Name[] {
  const names: Name[] = [];
  for (const name in codes) names[codes[name]] = name;
  return names;
}

export const statuses = namesOf(c.StatusCodes);
export const roles = namesOf(c.RoleCodes);
export const bodyShapes = namesOf(c.ShapeCodes);
export const objectShapes = namesOf(c.ObjectCodes);
export const motions = namesOf(c.MotionCodes);
export const valueTypes = namesOf(c.ValueCodes);
export const audiences = namesOf(c.SeenByCodes);
export const noticeKinds = namesOf(c.NoticeCodes);
export const eventTypes = namesOf(c.EventCodes);

export function idOrNull(id: number): number | null {
  return id === c.noBody ? null : id;
}

/** Counts an index up for as long as `fill` finds something, and reads each. */
export function listOf<T>(fill: (index: number) => number, read: (index: number) => T): T[] {
  const list = [];
  while (fill(list.length)) list.push(read(list.length));
  return list;
}

export function cornersOf(polygon: c.ShapeStruct | c.ClassStruct): Writable<Point>[] {
  return Array.from({ length: polygon.pointCount }, (_, index) => ({
    x: polygon.x(index),
    y: polygon.y(index),
  }));
}
