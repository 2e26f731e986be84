import { reducedMotion } from "../dom.js";
import { Character, type Pose } from "../paint/actors/character.js";
import { cornersOf, scatter } from "../paint/geometry.js";
import { paintGround } from "../paint/level/ground.js";
import { Piece } from "../paint/level/piece.js";
import { paintToken } from "../paint/level/tokens.js";
import { dusk, gold, players } from "../paint/palette.js";
import type { Pen } from "../paint/pen.js";
import type { Backdrop, Screen } from "../view/screen.js";

const gravity = 38;
/** Where the ledges are. Each has coins over it. */
const ledges = [
  { left: -16.5, right: -11.5, top: 3 },
  { left: -12, right: -8, top: 6.5 },
  { left: 8.5, right: 13.5, top: 3.2 },
];
const pieces = [
  new Piece(cornersOf({ left: -100, bottom: -40, right: 100, top: 0 }), "solid"),
  ...ledges.map((it) => new Piece(cornersOf({ ...it, bottom: it.top - 0.3 }), "oneWay")),
];

/** It runs to and fro, and jumps when it feels like it. */
class Extra extends Character implements Pose {
  readonly isPlayer = true;
  readonly width = 0.95;
  readonly height = 1.6;
  readonly dashing = false;
  readonly climbing = false;
  readonly wallSliding = false;
  x: number;
  y = this.height / 2;
  velocityX = 0;
  velocityY = 0;
  grounded = true;
  facingLeft: boolean;

  constructor(readonly id: number) {
    super();
    this.x = (id % 2 ? -1.6 : 1.6) * id + scatter(id);
    this.facingLeft = this.x > 0;
  }

  wander(elapsed: number, reach: number): void {
    if (Math.abs(this.x) > reach) this.facingLeft = this.x > 0;
    this.velocityX = (this.facingLeft ? -1 : 1) * (2.5 + 3 * scatter(this.id, 1));
    if (this.grounded && Math.random() < elapsed * 0.6) this.velocityY = 10 + 8 * Math.random();
    let floor = this.height / 2;
    for (const { left, right, top } of ledges) {
      const standing = top + this.height / 2;
      if (this.x > left && this.x < right && this.y >= standing) floor = Math.max(floor, standing);
    }
    this.velocityY -= gravity * elapsed;
    this.x += this.velocityX * elapsed;
    this.y = Math.max(this.y + this.velocityY * elapsed, floor);
    this.grounded = this.y === floor;
    if (this.grounded) this.velocityY = 0;
  }
}

/** The little scene behind the menu. It needs neither the engine nor a server. */
export class Parade implements Backdrop {
  readonly theme = dusk;
  private readonly extras = Array.from({ length: 7 }, (_, id) => new Extra(id));
  private seconds = 0;

  readonly paintFixed = (pen: Pen): boolean => {
    const near = pieces.filter(({ box }) => pen.seesBox(box, 1));
    paintGround(pen, near, this.theme);
    return near.length > 0;
  };

  paint(screen: Screen, elapsed: number): void {
    const { pen } = screen;
    const step = reducedMotion.matches ? 0 : elapsed;
    this.seconds += step;
    screen.paint(this, 0, screen.height * 0.41, this.seconds);
    for (const { left, right, top } of ledges) {
      for (let x = left + 1; x < right - 0.5; x++) paintToken(pen, "coin", x, top + 1, 0.34);
    }
    for (const extra of this.extras) {
      if (step > 0) extra.wander(step, screen.width / 2);
      extra.update(extra, elapsed);
      extra.paint(pen, extra, extra.id === 0 ? gold : players[extra.id - 1]);
    }
  }
}
