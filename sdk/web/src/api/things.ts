// Players and things. Units are metres and seconds, with y up.
import type { LevelObject, Point } from "./level.js";

export type BodyShape = "box" | "circle" | "polygon";

/** By Box2D; by buttons, as a player or a walker; not at all; or by its velocity and spin alone. */
export type Motion = "free" | "controlled" | "fixed" | "timed";

/** A player or a thing, where it is to be drawn. Each id keeps one object, which is rewritten. */
export interface Body {
  /** A player's is also its body's. */
  readonly id: number;
  /** Tells it from earlier bodies with its id. */
  readonly generation: number;
  readonly isPlayer: boolean;
  readonly class: ThingClass;
  /** The centre. */
  readonly x: number;
  readonly y: number;
  readonly velocityX: number;
  readonly velocityY: number;
  /** A circle's diameter is its width. A polygon's corners are in its class. */
  readonly shape: BodyShape;
  readonly width: number;
  readonly height: number;
  /** In radians, counter-clockwise. */
  readonly angle: number;
  /** In radians a second. */
  readonly spin: number;
  readonly motion: Motion;
  readonly tag: number;
  /** A player. */
  readonly owner: number | null;
  /** What it was drawn as or stands for. */
  readonly object: LevelObject | null;
  /** Changes at each teleport or respawn. */
  readonly warps: number;

  readonly grounded: boolean;
  readonly facingLeft: boolean;
  readonly dashing: boolean;
  readonly wallSliding: boolean;
  readonly climbing: boolean;
  readonly frozen: boolean;
  readonly passingThrough: boolean;
  readonly steering: boolean;
}

/** What all things of one kind share. The first two are "crate" and "player". */
export interface ThingClass {
  /** In `game.classes`. */
  readonly index: number;
  readonly name: string;
  readonly shape: BodyShape;
  readonly motion: Motion;
  /** Other things pass through it. */
  readonly sensor: boolean;
  readonly width: number;
  readonly height: number;
  readonly gravityScale: number;
  /** Of a polygon: its corners round the body's centre, before it is turned. */
  readonly points: readonly Point[];
  readonly fields: readonly Field[];
}

/** A field as its class declares it. */
export interface Field {
  readonly name: string;
  readonly type: "flag" | "integer" | "number" | "text" | "thing";
  readonly seenBy: "everyone" | "owner" | "nobody";
  readonly min: number;
  readonly max: number;
  readonly precision: number;
  readonly initial: number;
}

/** The thing that a field names. It has gone if `game.body(id)` is of another generation. */
export interface ThingId {
  readonly id: number;
  readonly generation: number;
}

/** Null is a field of the type "thing" that names none. */
export type FieldValue = boolean | number | string | ThingId | null;

export interface Player {
  readonly id: number;
  /** The player chose it: show it as text, never as markup. */
  readonly name: string;
  /** The rules added it. */
  readonly isBot: boolean;
}
