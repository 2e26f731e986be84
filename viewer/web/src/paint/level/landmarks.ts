// Checkpoints, goals and teleports.
import type { Role } from "seamless-client";
import {
  boundsOf,
  type Box,
  boxAround,
  cornersOf,
  middleX,
  middleY,
  overlap,
  turn,
  wrap,
} from "../geometry.js";
import type { Grid } from "../grid.js";
import * as palette from "../palette.js";
import type { Pen } from "../pen.js";
import type { Piece } from "./piece.js";

export interface Landmark {
  readonly role: Role;
  box: Box;
  /** Where a flag stands. */
  foot: number;
  /** Tiles of its own show it. */
  readonly hasArt: boolean;
}

/** Joins the pieces of each zone again. Checkpoints come in the order of taking them. */
export function landmarksOf(pieces: Grid<Piece>): Landmark[] {
  const landmarks: Landmark[] = [];
  let previous: Piece | undefined;
  for (const piece of pieces.items) {
    const { role, box, object } = piece;
    if (role !== "checkpoint" && role !== "goal" && role !== "teleport") continue;
    const last = landmarks.at(-1);
    const isAlike = previous?.role === role && previous.object === object;
    if (last && isAlike && (object || overlap(last.box, box, 0.01))) {
      last.box = boundsOf([...cornersOf(last.box), ...cornersOf(box)]);
    } else {
      landmarks.push({ role, box, foot: 0, hasArt: piece.hasArt && (!object || !!object.tile) });
    }
    previous = piece;
  }
  for (const landmark of landmarks) landmark.foot = lowestFloor(pieces, landmark.box);
  return landmarks;
}

function lowestFloor(pieces: Grid<Piece>, box: Box): number {
  let floor = box.bottom;
  const column = boxAround(middleX(box), middleY(box), 0.01, box.top - box.bottom);
  const solids = pieces.within(column).filter((piece) => piece.isSolid);
  for (const { box: solid } of solids.sort((one, other) => one.box.bottom - other.box.bottom)) {
    if (solid.bottom <= floor + 0.01) floor = Math.max(floor, solid.top);
  }
  return floor < box.top ? floor : box.bottom;
}

export function paintLandmark(pen: Pen, landmark: Landmark, isTaken: boolean): void {
  if (landmark.hasArt || !pen.seesBox(landmark.box, 3)) return;
  if (landmark.role === "teleport") paintPortal(pen, landmark.box);
  else if (landmark.role === "goal") paintGoal(pen, landmark.box);
  else paintCheckpoint(pen, landmark, isTaken ? palette.mint : palette.checkpoint);
}

function paintCheckpoint(pen: Pen, { box, foot }: Landmark, tint: palette.Tint): void {
  const x = middleX(box);
  const top = foot + 2.5;
  const wave = 0.14 * Math.sin(pen.seconds * 5 + x);
  pen.fade(0.1);
  pen.rectangle(tint.light, box.left, box.bottom, box.right - box.left, box.top - box.bottom);
  pen.fade(1);
  pen.context.beginPath();
  pen.context.moveTo(x, top - 0.1);
  pen.context.quadraticCurveTo(x + 0.6, top - 0.2 + wave, x + 1.25, top - 0.55 - wave);
  pen.context.quadraticCurveTo(x + 0.6, top - 0.8 + wave, x, top - 1);
  pen.fill(tint.base);
  pen.stroke(tint.dark, 0.05);
  pen.line(palette.white, 0.1, x, foot, x, top);
  pen.oval(palette.gold.base, x, top + 0.05, 0.13);
}

/** A chequered curtain, with a ripple of light running up it. */
function paintGoal(pen: Pen, box: Box): void {
  const columns = Math.ceil((box.right - box.left) / 0.51);
  const side = (box.right - box.left) / columns;
  const firstRow = Math.max(Math.floor((pen.view.bottom - box.bottom) / 0.5), 0);
  const firstColumn = Math.max(Math.floor((pen.view.left - box.left) / side), 0);
  const lastColumn = Math.min((pen.view.right - box.left) / side, columns);
  for (let row = firstRow; box.bottom + row * 0.5 < Math.min(box.top, pen.view.top); row++) {
    const y = box.bottom + row * 0.5;
    pen.fade(0.55 + 0.2 * Math.sin(row * 0.6 - pen.seconds * 4));
    for (let column = firstColumn; column < lastColumn; column++) {
      const colour = (row + column) % 2 === 0 ? palette.white : palette.ink;
      pen.rectangle(colour, box.left + column * side, y, side, Math.min(0.5, box.top - y));
    }
  }
  pen.fade(1);
  pen.line(palette.gold.base, 0.12, box.left, box.bottom, box.left, box.top);
  pen.line(palette.gold.base, 0.12, box.right, box.bottom, box.right, box.top);
}

function paintPortal(pen: Pen, box: Box): void {
  const { base, light, dark } = palette.teleport;
  pen.place(middleX(box), middleY(box), 0, (box.right - box.left) / 2, (box.top - box.bottom) / 2);
  pen.oval(dark, 0, 0, 1);
  pen.stroke(base, 0.14);
  for (let index = 0; index < 3; index++) {
    const age = wrap(pen.seconds * 0.6 + index / 3, 1);
    pen.fade(age);
    pen.ring(light, 0.09, 0, 0, 1 - age);
    const angle = pen.seconds * 2 + (index * turn) / 3;
    pen.fade(1);
    pen.oval(palette.white, Math.cos(angle), Math.sin(angle), 0.1, 0.06);
  }
  pen.inMetres();
}
