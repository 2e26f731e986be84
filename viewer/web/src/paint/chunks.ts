import { wrap } from "./geometry.js";
import { Pen } from "./pen.js";

const chunkPixels = 384;

interface Chunk {
  column: number;
  row: number;
  isEmpty: boolean;
  pen: Pen | undefined;
}

/** Paints all that is in the pen's view, and says whether there was anything. */
export type PaintArea = (pen: Pen) => boolean;

/**
 * Keeps what never changes as square pictures, for one size of canvas and one scale. They wrap
 * round like a conveyor: one that scrolls off a side is painted again for the other.
 */
export class Chunks {
  private readonly columns: number;
  private readonly rows: number;
  private readonly chunks: Chunk[];
  /** The canvas of a chunk that came out empty. */
  private spare: Pen | undefined;

  constructor(
    { canvas }: Pen,
    private readonly paintArea: PaintArea,
  ) {
    this.columns = Math.ceil(canvas.width / chunkPixels) + 3;
    this.rows = Math.ceil(canvas.height / chunkPixels) + 3;
    this.chunks = Array.from({ length: this.columns * this.rows }, () => ({
      column: NaN,
      row: NaN,
      isEmpty: true,
      pen: undefined,
    }));
  }

  /** It also paints one chunk that is just out of sight, so that no frame has to paint a row. */
  paint(pen: Pen): void {
    const firstColumn = Math.floor(-pen.originX / chunkPixels) - 1;
    const firstRow = Math.floor(-pen.originY / chunkPixels) - 1;
    let hasPainted = false;
    pen.inPixels();
    for (let column = firstColumn; column < firstColumn + this.columns; column++) {
      for (let row = firstRow; row < firstRow + this.rows; row++) {
        const chunk = this.chunks[wrap(column, this.columns) * this.rows + wrap(row, this.rows)];
        const x = pen.originX + column * chunkPixels;
        const y = pen.originY + row * chunkPixels;
        const inSight =
          x > -chunkPixels && y > -chunkPixels && x < pen.canvas.width && y < pen.canvas.height;
        if ((chunk.column !== column || chunk.row !== row) && (inSight || !hasPainted)) {
          this.repaint(chunk, column, row, pen.scale);
          hasPainted = true;
        }
        if (inSight && chunk.pen && !chunk.isEmpty) pen.context.drawImage(chunk.pen.canvas, x, y);
      }
    }
    pen.inMetres();
  }

  private repaint(chunk: Chunk, column: number, row: number, scale: number): void {
    const pen = chunk.pen ?? (this.spare ??= Pen.ofSize(chunkPixels, chunkPixels));
    pen.inPixels();
    pen.context.clearRect(0, 0, chunkPixels, chunkPixels);
    pen.look(-column * chunkPixels, -row * chunkPixels, scale);
    chunk.column = column;
    chunk.row = row;
    chunk.isEmpty = !this.paintArea(pen);
    if (!chunk.isEmpty && pen === this.spare) {
      chunk.pen = pen;
      this.spare = undefined;
    }
  }
}
