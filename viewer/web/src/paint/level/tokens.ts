// What a pickup looks like, by its kind.
import * as palette from "../palette.js";
import type { Pen } from "../pen.js";

const key = new Path2D("M-.15 0A.4 .4 0 1 0 -.95 0A.4 .4 0 1 0 -.15 0H.95V-.4M.55 0V-.35");
const gem = new Path2D("M0 -.95L.9 .25L.5 .8H-.5L-.9 .25Z");
const facets = new Path2D("M-.9 .25H.9M0 -.95L-.35 .25L0 .8L.35 .25Z");

/** A key, a coin, or for any other kind a gem. */
export function paintToken(pen: Pen, kind: string, x: number, y: number, radius: number): void {
  const { base, light, dark } = palette.coin;
  const phase = pen.seconds * 3 + x * 0.7;
  if (kind.includes("key")) {
    pen.place(x, y, 0.25 * Math.sin(phase), radius * 1.15);
    pen.stroke(dark, 0.44, key);
    pen.stroke(base, 0.26, key);
  } else if (kind.includes("coin") || kind.includes("pickup")) {
    pen.place(x, y, 0, radius * (0.35 + 0.65 * Math.abs(Math.cos(phase))), radius);
    pen.oval(base, 0, 0, 0.9);
    pen.stroke(dark, 0.14);
    pen.oval(light, 0, 0, 0.58);
    pen.rectangle(base, -0.12, -0.36, 0.24, 0.72);
  } else {
    const tint = palette.tintOfName(kind);
    pen.place(x, y, 0, radius);
    pen.fill(tint.base, gem);
    pen.stroke(tint.light, 0.08, facets);
    pen.stroke(tint.light, 0.12, gem);
  }
  pen.inMetres();
}
