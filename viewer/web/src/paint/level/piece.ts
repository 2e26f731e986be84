import type { LevelObject, Point, Role } from "seamless-client";
import { Outline } from "../geometry.js";

/** A shape of the level that never moves or goes. */
export class Piece extends Outline {
  /** Whether the level's art already shows it. */
  hasArt = false;

  constructor(
    points: readonly Point[],
    readonly role: Role,
    readonly speed = 0,
    readonly object: LevelObject | null = null,
  ) {
    super(points);
  }

  /** Nothing passes through it, from any side. */
  get isSolid(): boolean {
    return ["solid", "ice", "bounce", "conveyor"].includes(this.role);
  }
}
