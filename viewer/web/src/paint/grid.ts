import { type Box, overlap } from "./geometry.js";

const cellMetres = 16;
/** Anything larger is in no cell, and is always looked at. */
const mostCells = 256;

/** Finds the items in a part of the level. */
export class Grid<Item extends { readonly box: Box }> {
  private readonly cells = new Map<number, number[]>();
  private readonly large: number[] = [];

  constructor(readonly items: readonly Item[]) {
    items.forEach(({ box }, index) => {
      const across = (box.right - box.left) / cellMetres + 1;
      const up = (box.top - box.bottom) / cellMetres + 1;
      if (across * up > mostCells) return void this.large.push(index);
      for (const key of keysOf(box, 0)) {
        const cell = this.cells.get(key);
        if (cell) cell.push(index);
        else this.cells.set(key, [index]);
      }
    });
  }

  /** Those nearer to the area than `margin`, in the order in which they were given. */
  within(area: Box, margin = 0): Item[] {
    const found = new Set<number>();
    const cells = keysOf(area, Math.max(margin, 0)).map((key) => this.cells.get(key) ?? []);
    for (const cell of [this.large, ...cells]) {
      for (const index of cell) if (overlap(this.items[index].box, area, margin)) found.add(index);
    }
    return [...found].sort((one, other) => one - other).map((index) => this.items[index]);
  }
}

function keysOf(box: Box, margin: number): number[] {
  const cell = (metres: number): number => Math.floor(metres / cellMetres);
  const keys = [];
  for (let column = cell(box.left - margin); column <= cell(box.right + margin); column++) {
    for (let row = cell(box.bottom - margin); row <= cell(box.top + margin); row++) {
      keys.push(column * 0x4000 + row);
    }
  }
  return keys;
}
