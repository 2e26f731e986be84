// Platforms and hazards that move or spin.
import type { Shape } from "seamless-client";
import { boundsOf, type Box, middleX, middleY, Outline, turn } from "../geometry.js";
import * as palette from "../palette.js";
import type { Pen } from "../pen.js";
import type { Art } from "./art.js";

export interface Mover {
  /** One of its shapes, which says where all of them are now. */
  readonly shape: Shape;
  /** These are as it was drawn in the map. */
  readonly outlines: readonly Outline[];
  readonly box: Box;
}

const sawBlade = new Path2D();
for (let tooth = 0; tooth < 12; tooth++) {
  const angle = (tooth * turn) / 12;
  sawBlade.lineTo(0.78 * Math.cos(angle), 0.78 * Math.sin(angle));
  sawBlade.lineTo(1.05 * Math.cos(angle + 0.08), 1.05 * Math.sin(angle + 0.08));
}
sawBlade.closePath();

export function moversOf(shapes: readonly Shape[]): Mover[] {
  const byId = new Map<number | null, Shape[]>();
  for (const shape of shapes) {
    if (shape.moving) byId.set(shape.id, [...(byId.get(shape.id) ?? []), shape]);
  }
  return [...byId.values()].map((parts) => {
    const outlines = parts.map(asDrawn);
    return { shape: parts[0], outlines, box: boundsOf(outlines.flatMap((it) => it.points)) };
  });
}

function asDrawn({ points, angle, offsetX, offsetY }: Shape): Outline {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return new Outline(
    points.map(({ x, y }) => ({
      x: (x - offsetX) * cos + (y - offsetY) * sin,
      y: (y - offsetY) * cos - (x - offsetX) * sin,
    })),
  );
}

export function paintMover(pen: Pen, mover: Mover, art: Art): void {
  const { shape, box } = mover;
  const reach = box.right - box.left + box.top - box.bottom;
  if (!pen.sees(shape.points[0].x, shape.points[0].y, reach)) return;
  pen.place(shape.offsetX, shape.offsetY, shape.angle);
  if (!art.paintPart(pen, shape.id)) {
    if (shape.role === "hazard") paintHazard(pen, mover);
    else paintPlatform(pen, mover);
    if (shape.spin !== 0) paintAxle(pen, middleX(box), middleY(box), palette.white);
  }
  pen.inMetres();
}

export function paintAxle(pen: Pen, x: number, y: number, colour: string): void {
  pen.oval(colour, x, y, 0.13);
  pen.stroke(palette.ink, 0.07);
}

function paintPlatform(pen: Pen, { shape, outlines }: Mover): void {
  const { base, light, dark } = palette.platform;
  for (const { path } of outlines) pen.stroke(dark, 0.1, path);
  for (const { box, path, isBox } of outlines) {
    const isThin = shape.role === "oneWay" && isBox;
    pen.fill(isThin ? dark : base, path);
    if (!isBox) continue;
    const width = box.right - box.left;
    const height = box.top - box.bottom;
    const rim = Math.min(height / 3, 0.14);
    if (isThin) pen.rectangle(base, box.left, box.top - rim * 2, width, rim * 2);
    pen.rectangle(light, box.left, box.top - rim, width, rim);
    for (
      let x = box.left + width / Math.ceil(width) / 2;
      x < box.right;
      x += width / Math.ceil(width)
    ) {
      pen.oval(dark, x, box.top - Math.min(height * 0.62, 0.45), 0.05);
    }
  }
}

/** A round one is a saw. */
function paintHazard(pen: Pen, { outlines, box }: Mover): void {
  const { base, light, dark } = palette.hazard;
  if (outlines.length === 1 && outlines[0].points.length >= 6) {
    pen.context.translate(middleX(box), middleY(box));
    pen.context.scale((box.right - box.left) / 2, (box.top - box.bottom) / 2);
    pen.context.rotate(-pen.seconds * 7);
    pen.fill(light, sawBlade);
    pen.stroke(dark, 0.06, sawBlade);
    pen.oval(base, 0, 0, 0.6);
    return pen.oval(dark, 0, 0, 0.2);
  }
  pen.fade(0.3 + 0.15 * Math.sin(pen.seconds * 8));
  for (const { path } of outlines) pen.stroke(base, 0.4, path);
  pen.fade(1);
  for (const { path } of outlines) pen.stroke(light, 0.12, path);
  for (const { path, box, isBox } of outlines) {
    pen.fill(base, path);
    if (isBox) paintWarning(pen, box);
  }
}

/** Slanting stripes along it. */
function paintWarning(pen: Pen, box: Box): void {
  const half = Math.min(box.right - box.left, box.top - box.bottom) / 2;
  const isLying = box.right - box.left > box.top - box.bottom;
  const reach = Math.max(box.right - box.left, box.top - box.bottom) / 2 - half;
  const count = Math.min(Math.floor(reach / (1.6 * half)), 20);
  const slant = half * 0.6;
  for (let index = -count; index <= count; index++) {
    const along = count === 0 ? 0 : (index / count) * reach;
    const x = middleX(box) + (isLying ? along : 0);
    const y = middleY(box) + (isLying ? 0 : along);
    pen.line(palette.hazard.dark, half * 0.6, x - slant, y - slant, x + slant, y + slant);
  }
}
