// Ladders, spikes, and the moving marks on terrain that bounces or carries.
import type { Role } from "seamless-client";
import { type Box, firstStep, type Outline, wrap } from "../geometry.js";
import * as palette from "../palette.js";
import type { Pen } from "../pen.js";

export function paintLadder(pen: Pen, box: Box): void {
  const inset = (box.right - box.left) * 0.18;
  const [left, right] = [box.left + inset, box.right - inset];
  const last = Math.min(box.top, pen.view.top + 1);
  for (
    let y = firstStep(Math.max(box.bottom, pen.view.bottom - 1), 0.5, 0.25);
    y < last;
    y += 0.5
  ) {
    pen.line(palette.wood.dark, 0.11, left, y - 0.04, right, y - 0.04);
    pen.line(palette.rope.base, 0.1, left, y, right, y);
  }
  for (const x of [left, right]) pen.line(palette.wood.base, 0.13, x, box.bottom, x, box.top);
}

/** A row of spikes, which point down if it `hangs`. */
export function paintSpikes(pen: Pen, { box, path, isBox }: Outline, hangs: boolean): void {
  const { base, light, dark } = palette.hazard;
  if (!isBox) {
    pen.fill(base, path);
    return pen.stroke(light, 0.06, path);
  }
  const width = box.right - box.left;
  const length = Math.min((box.top - box.bottom) * 0.85, 0.7);
  const tip = hangs ? box.bottom : box.top;
  const root = hangs ? tip + length : tip - length;
  const step = width / Math.ceil(width / 0.51);
  const first = firstStep(Math.max(box.left, pen.view.left - 1), step, box.left + step / 2);
  const last = Math.min(box.right, pen.view.right + 1);
  pen.rectangle(dark, box.left, root, width, (hangs ? box.top : box.bottom) - root);
  for (let side = 0; side < 2; side++) {
    pen.context.beginPath();
    for (let x = first; x < last; x += step) {
      pen.context.moveTo(x - step / 2, root);
      pen.context.lineTo(x, tip);
      pen.context.lineTo(side === 0 ? x + step / 2 : x - step / 6, root);
    }
    pen.fill(side === 0 ? base : light);
  }
}

/** Arrows that run the way that this surface sends a player. Other roles have none. */
export function paintArrows(pen: Pen, box: Box, role: Role, speed: number): void {
  if (role !== "conveyor" && role !== "bounce") return;
  const size = Math.min(box.top - box.bottom, 1) * 0.18;
  const y = box.top - size * 3.4;
  const phase = role === "conveyor" ? pen.seconds * speed : box.left + 0.5;
  const lift = size * (wrap(pen.seconds * 1.5, 1) - 0.5);
  const last = Math.min(box.right - size, pen.view.right + 1);
  for (let x = firstStep(Math.max(box.left + size, pen.view.left - 1), 1, phase); x < last; x++) {
    if (role === "bounce") pen.chevron(palette.bounce.base, 0.1, x, y + lift, 0, size);
    else pen.chevron(palette.conveyor.base, 0.1, x, y, Math.sign(speed) * size, 0);
  }
}
