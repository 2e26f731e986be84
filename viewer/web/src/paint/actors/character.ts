import type { Body } from "seamless-client";
import { clamp, scatter, wrap } from "../geometry.js";
import { ink, type Tint, white } from "../palette.js";
import type { Pen } from "../pen.js";

/** As much of a body as it takes to draw a character. */
export type Pose = Pick<
  Body,
  | "id"
  | "isPlayer"
  | "x"
  | "y"
  | "velocityX"
  | "velocityY"
  | "width"
  | "height"
  | "grounded"
  | "facingLeft"
  | "dashing"
  | "climbing"
  | "wallSliding"
>;

// These stand on the top of the head, and are in widths of the body.
const horns = new Path2D("M-.42 -.2L-.4 .2L-.12 -.05ZM.42 -.2L.4 .2L.12 -.05Z");
const crests = [
  new Path2D("M-.03 -.1V.2A.11 .11 0 1 0 .03 .2V-.1Z"),
  new Path2D("M-.46 -.3Q-.5 .1 -.36 .2Q-.15 .1 -.05 -.1ZM.46 -.3Q.5 .1 .36 .2Q.15 .1 .05 -.1Z"),
  new Path2D("M0 -.1Q-.4 0 -.36 .3Q-.05 .3 0 .05Q.05 .36 .38 .36Q.4 .05 0 -.1Z"),
  new Path2D("M-.3 -.2C-.5 .6 -.02 .6 -.08 -.1ZM.3 -.2C.5 .6 .02 .6 .08 -.1Z"),
  new Path2D("M-.26 -.2L-.3 .16L-.12 .05L0 .28L.12 .05L.3 .16L.26 -.2Z"),
];

/** A player or a walker, with all that makes it seem alive. */
export class Character {
  /** How much taller than usual it is, on a spring. */
  private stretch = 0;
  private stretchRate = 0;
  private lean = 0;
  /** From -1, to the left, to 1. */
  private gaze = 1;
  private stride = 0;
  private fallSpeed = 0;

  /** Returns the speed at which it has just landed, or 0. */
  update(pose: Pose, elapsed: number): number {
    const landing = pose.grounded ? this.fallSpeed : 0;
    this.fallSpeed = pose.grounded ? 0 : Math.max(-pose.velocityY, 0);
    this.stretchRate -= Math.min(landing, 22) * 0.33;

    const flight = pose.grounded || pose.climbing ? 0 : Math.abs(pose.velocityY) * 0.008;
    const rest = pose.dashing ? -0.25 : Math.min(flight, 0.16);
    // The spring would fly apart in a longer step.
    const step = Math.min(elapsed, 1 / 30);
    this.stretchRate += ((rest - this.stretch) * 320 - this.stretchRate * 16) * step;
    this.stretch = clamp(this.stretch + this.stretchRate * step, -0.4, 0.3);

    const ease = 1 - Math.exp(-elapsed * 16);
    this.lean += (clamp(pose.velocityX * -0.013, -0.25, 0.25) - this.lean) * ease;
    this.gaze += ((pose.facingLeft ? -1 : 1) - this.gaze) * ease;
    this.stride +=
      Math.min(Math.abs(pose.climbing ? pose.velocityY : pose.velocityX), 11) * elapsed * 2.2;
    return landing;
  }

  paint(pen: Pen, pose: Pose, tint: Tint): void {
    const { context } = pen;
    // From here on, it is one unit wide, and its feet are at the origin.
    const height = pose.height / pose.width;
    const tall = 1 + this.stretch + 0.015 * Math.sin(pen.seconds * 3 + pose.id);
    const feet = pose.y - pose.height / 2;
    pen.place(pose.x, feet, this.lean, (pose.width * 1.08) / tall, pose.width * tall);

    const isStepping = pose.climbing || (pose.grounded && Math.abs(pose.velocityX) > 0.5);
    const swing = isStepping ? Math.sin(this.stride) : pose.grounded ? 0 : 0.5 * this.gaze;
    const lift = isStepping ? 0.14 * Math.cos(this.stride) : 0;
    pen.oval(tint.dark, -0.2 - 0.2 * swing, 0.11 + Math.max(lift, 0), 0.2, 0.13);
    pen.oval(tint.dark, 0.2 + 0.2 * swing, 0.11 + Math.max(-lift, 0), 0.2, 0.13);

    const crest = pose.isPlayer ? crests[pose.id % crests.length] : horns;
    context.translate(0, height);
    pen.fill(pose.isPlayer ? tint.base : white, crest);
    pen.stroke(tint.dark, 0.06, crest);
    context.translate(0, -height);

    pen.rounded(tint.base, -0.5, 0.14, 1, height - 0.14, 0.46);
    pen.stroke(tint.dark, 0.07);
    if (height > 1.3) {
      pen.oval(tint.light, 0.08 * this.gaze, height * 0.3, 0.27, height * 0.15);
      const isReaching =
        pose.climbing || pose.wallSliding || (!pose.grounded && pose.velocityY < 0);
      const shoulderX = -0.36 * this.gaze;
      const handY = height * 0.46 + (isReaching ? 0.25 : -0.24);
      const handX = shoulderX * (isReaching ? 1.9 : 1.15) + 0.2 * swing;
      pen.line(tint.dark, 0.17, shoulderX, height * 0.46, handX, handY);
    }
    this.paintFace(pen, pose, Math.max(height - 0.5, height * 0.62));
    pen.inMetres();
  }

  private paintFace(pen: Pen, pose: Pose, y: number): void {
    const x = 0.13 * this.gaze;
    const isBlinking = wrap(pen.seconds * 0.3 + scatter(pose.id), 1) < 0.035;
    const glance = pose.grounded ? 0 : clamp(pose.velocityY * 0.008, -0.07, 0.07);
    for (let side = -1; side <= 1; side += 2) {
      const eye = x + 0.18 * side;
      if (isBlinking || pose.dashing) {
        pen.line(ink, 0.07, eye - 0.1, y, eye + 0.1, y);
      } else {
        pen.oval(white, eye, y, 0.17, pose.isPlayer ? 0.21 : 0.15);
        pen.oval(ink, eye + 0.05 * this.gaze, y + glance, 0.09, pose.isPlayer ? 0.115 : 0.09);
      }
      if (!pose.isPlayer)
        pen.line(ink, 0.06, eye - 0.12 * side, y + 0.1, eye + 0.13 * side, y + 0.19);
    }
    if (!pose.isPlayer) return;
    if (!pose.grounded && !pose.climbing) return pen.oval(ink, x, y - 0.36, 0.075, 0.09);
    pen.context.beginPath();
    pen.context.arc(x, y - 0.24, 0.13, -2.5, -0.64);
    pen.stroke(ink, 0.055);
  }
}
