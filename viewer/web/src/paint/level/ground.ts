// Terrain, for a level without art. All of it goes into chunks, so it can afford its detail.
import { firstStep, scatter, turn } from "../geometry.js";
import * as palette from "../palette.js";
import type { Pen } from "../pen.js";
import { type Edge, heightAt, openEdges } from "./edges.js";
import type { Piece } from "./piece.js";

const petals = ["#fff", "#ffb3d1", "#ffe58a"];

/** `pieces` are all those near the pen's view. */
export function paintGround(pen: Pen, pieces: readonly Piece[], theme: palette.Theme): void {
  const solids = pieces.filter((piece) => piece.isSolid);
  const bare = (role: string): Piece[] => pieces.filter((it) => it.role === role && !it.hasArt);
  const edgesOf = (some: Piece[]): Edge[] => some.flatMap((piece) => openEdges(piece, solids));

  const rock = bare("solid");
  const rockEdges = edgesOf(rock);
  const lawns = rockEdges.filter((edge) => edge.isFloor);
  for (const lawn of lawns) paintPlants(pen, lawn, theme.grass);
  fillAsOne(pen, rock, theme.rock, () => {
    paintPebbles(pen, theme.pebble);
    strokeEdges(pen, rockEdges, theme.pebble, 0.24);
    for (const lawn of lawns) paintTurf(pen, lawn, theme.grass.dark, 0.36);
    for (const lawn of lawns) paintTurf(pen, lawn, theme.grass.base, 0.24);
  });
  strokeEdges(pen, lawns, theme.grass.base, 0.16, -0.09);
  strokeEdges(pen, lawns, theme.grass.light, 0.07, -0.03);

  const iceEdges = edgesOf(bare("ice"));
  fillAsOne(pen, bare("ice"), palette.ice.base, () => {
    paintGlints(pen);
    strokeEdges(pen, iceEdges, palette.ice.light, 0.2);
    for (const edge of iceEdges) if (edge.isFloor) paintTurf(pen, edge, palette.white, 0.14);
  });

  for (const role of ["bounce", "conveyor"] as const) {
    const edges = edgesOf(bare(role));
    const floors = edges.filter((edge) => edge.isFloor);
    fillAsOne(pen, bare(role), palette.machine.dark, () => {
      strokeEdges(pen, edges, palette.machine.base, 0.2);
      strokeEdges(pen, floors, palette[role].base, 0.5);
      strokeEdges(pen, floors, palette[role].light, 0.14);
    });
  }
  for (const piece of bare("oneWay")) {
    pen.fade(0.12);
    pen.fill(palette.wood.base, piece.path);
    pen.fade(1);
    for (const edge of openEdges(piece, solids)) if (edge.isFloor) paintPlanks(pen, edge);
  }
}

/** One path leaves no hairline between pieces. What `decorate` paints stays within them. */
function fillAsOne(pen: Pen, pieces: readonly Piece[], colour: string, decorate: () => void): void {
  if (pieces.length === 0) return;
  const all = new Path2D();
  for (const piece of pieces) all.addPath(piece.path);
  pen.fill(colour, all);
  pen.context.save();
  pen.context.clip(all);
  decorate();
  pen.context.restore();
}

function strokeEdges(pen: Pen, edges: Edge[], colour: string, width: number, lift = 0): void {
  pen.context.beginPath();
  for (const { start, end } of edges) {
    pen.context.moveTo(start.x, start.y + lift);
    pen.context.lineTo(end.x, end.y + lift);
  }
  pen.stroke(colour, width);
}

/** Places along a floor, which are the same for every chunk that shows them. */
function* along(pen: Pen, floor: Edge, step: number, inset: number): Generator<[number, number]> {
  const last = Math.min(floor.start.x - inset, pen.view.right + 1);
  const first = Math.max(floor.end.x + inset, pen.view.left - 1);
  for (let count = Math.ceil(first / step); count * step <= last; count++) {
    yield [count * step, heightAt(floor, count * step)];
  }
}

function paintTurf(pen: Pen, floor: Edge, colour: string, depth: number): void {
  const { start, end } = floor;
  pen.context.beginPath();
  for (const { x, y } of [start, end]) pen.context.lineTo(x, y);
  for (const { x, y } of [end, start]) pen.context.lineTo(x, y - depth);
  for (const [x, y] of along(pen, floor, 0.5, 0)) {
    pen.context.moveTo(x + 0.27, y - depth + 0.04);
    pen.context.ellipse(x, y - depth + 0.04, 0.27, 0.12 + 0.1 * scatter(x), 0, 0, turn);
  }
  pen.fill(colour);
}

function paintPlants(pen: Pen, floor: Edge, grass: palette.Tint): void {
  for (const [x, y] of along(pen, floor, 0.75, 0.3)) {
    const chance = scatter(x, Math.round(y));
    if (chance < 0.2) {
      for (const lean of [-0.12, 0, 0.13]) {
        pen.line(grass.base, 0.06, x + lean / 2, y - 0.1, x + lean, y + 0.2 - Math.abs(lean) / 2);
      }
    } else if (chance < 0.28) {
      pen.line(grass.base, 0.05, x, y - 0.1, x + 0.04, y + 0.3);
      pen.oval(petals[Math.floor(chance * 1000) % petals.length], x + 0.04, y + 0.34, 0.11);
      pen.oval(palette.platform.base, x + 0.04, y + 0.34, 0.04);
    }
  }
}

function paintPebbles(pen: Pen, colour: string): void {
  const { left, bottom, right, top } = pen.view;
  for (let column = Math.floor(left) - 1; column <= right + 1; column++) {
    for (let row = Math.floor(bottom) - 1; row <= top + 1; row++) {
      const chance = scatter(column, row);
      if (chance > 0.3) continue;
      const size = 0.07 + chance * 0.55;
      const [x, y] = [column + 0.6 * scatter(row, column), row + 0.6 * scatter(column + 7, row)];
      pen.rounded(colour, x, y, size * 2, size * 1.2, size * 0.6);
    }
  }
}

function paintGlints(pen: Pen): void {
  const { left, bottom, right, top } = pen.view;
  const height = top - bottom;
  pen.fade(0.45);
  for (let x = firstStep(left - height - 1, 2, bottom); x < right + 1; x += 2) {
    pen.line(palette.ice.light, 0.3, x, bottom, x + height, top);
    pen.line(palette.ice.light, 0.08, x + 0.45, bottom, x + 0.45 + height, top);
  }
  pen.fade(1);
}

function paintPlanks(pen: Pen, floor: Edge): void {
  const { start, end } = floor;
  const { base, light, dark } = palette.wood;
  const inset = Math.min(0.14, (start.x - end.x) / 2);
  const stripe = (colour: string, width: number, depth: number): void =>
    pen.line(colour, width, start.x - inset, start.y - depth, end.x + inset, end.y - depth);
  stripe(dark, 0.3, 0.2);
  stripe(base, 0.28, 0.14);
  stripe(light, 0.06, 0.04);
  for (const [x, y] of along(pen, floor, 1, 0.4)) pen.line(dark, 0.04, x, y - 0.03, x, y - 0.28);
}
