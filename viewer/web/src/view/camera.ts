import { reducedMotion } from "../dom.js";
import { clamp } from "../paint/geometry.js";
import type { Body, Level } from "seamless-client";
import type { Screen } from "./screen.js";

/** How long it takes to catch up by two thirds, and how far it looks ahead. */
const lagSecondsX = 0.2;
const lagSecondsY = 0.25;
const aheadSeconds = 0.35;

/** Which point of the level is in the middle of the screen. */
export class Camera {
  x = 0;
  y = 0;
  private steadyX = 0;
  private steadyY = 0;
  /** Where the body last stood. */
  private footing = 0;
  private tremor = 0;
  private settledIn: Level | undefined;

  constructor(private readonly screen: Screen) {}

  shake(metres: number): void {
    if (!reducedMotion.matches) this.tremor = Math.max(this.tremor, metres);
  }

  update(level: Level, body: Body | null, elapsed: number): void {
    const { width, height } = this.screen;
    const isSettled = this.settledIn === level;
    let x = isSettled ? this.steadyX : 0;
    let y = isSettled ? this.steadyY : 0;
    // On an upright phone, thumbs cover the bottom third.
    const isUpright = height > width;
    if (body) {
      x = body.x + body.velocityX * aheadSeconds;
      // It holds still through a jump, which keeps the ground to land on in sight.
      if (body.grounded || body.climbing || !isSettled) this.footing = body.y;
      this.footing = clamp(this.footing, body.y - height * 0.33, body.y);
      y = this.footing + height * (isUpright ? 0.1 : 0.14);
      this.settledIn = level;
    }
    x = level.width < width ? level.width / 2 : clamp(x, width / 2, level.width - width / 2);
    // A level that is lower than the screen stands on its bottom edge.
    const lowest = height / 2 - height * (isUpright ? 0.3 : 0.12);
    const top = Math.max(level.height, (body?.y ?? 0) + 4);
    y = clamp(y, lowest, Math.max(top - height / 2, lowest));

    const isCut = !isSettled || Math.abs(x - this.steadyX) + Math.abs(y - this.steadyY) > 40;
    this.steadyX = isCut ? x : x + (this.steadyX - x) * Math.exp(-elapsed / lagSecondsX);
    this.steadyY = isCut ? y : y + (this.steadyY - y) * Math.exp(-elapsed / lagSecondsY);
    this.tremor *= Math.exp(-elapsed * 9);
    this.x = this.steadyX + this.tremor * (2 * Math.random() - 1);
    this.y = this.steadyY + this.tremor * (2 * Math.random() - 1);
  }
}
