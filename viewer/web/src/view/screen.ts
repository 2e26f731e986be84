import { find } from "../dom.js";
import { Chunks, type PaintArea } from "../paint/chunks.js";
import type { Theme } from "../paint/palette.js";
import { Pen } from "../paint/pen.js";
import { Sky } from "../paint/sky.js";
import { Sharpness } from "./sharpness.js";

/** More pixels than this cost a phone its frame rate, and show nothing new. */
const mostPixels = 2_400_000;
/** Every shape of window shows as much of the level as a square with this side, in metres. */
const side = 24;

/** What stands still in a picture. */
export interface Backdrop {
  readonly theme: Theme;
  readonly paintFixed: PaintArea;
}

/** The page's canvas: its size, and the pictures that are kept for that size. */
export class Screen {
  readonly pen = new Pen(find("view", HTMLCanvasElement), { alpha: false });
  /** In metres. */
  width = side;
  height = side;
  private readonly sharpness = new Sharpness();
  private isStale = true;
  private kept: { backdrop: Backdrop; sky: Sky; chunks: Chunks } | undefined;

  constructor() {
    const refit = (): void => void (this.isStale = true);
    new ResizeObserver(refit).observe(this.pen.canvas);
    // A phone may take back the memory of a hidden page's canvases.
    this.pen.canvas.addEventListener("contextrestored", refit);
  }

  /** Once a frame, with the time since the last. */
  keepUp(elapsed: number): void {
    if (this.sharpness.note(elapsed, this.pen)) this.isStale = true;
  }

  /** Starts a frame, with this point of the level in the middle. */
  paint(backdrop: Backdrop, x: number, y: number, seconds: number): void {
    const { pen } = this;
    if (this.isStale) this.fit();
    pen.seconds = seconds;
    // Chunks are copied to whole pixels, which keeps them sharp.
    const originX = Math.round(pen.canvas.width / 2 - x * pen.scale);
    const originY = Math.round(pen.canvas.height / 2 + y * pen.scale);
    pen.look(originX, originY, pen.scale);
    if (this.kept?.backdrop !== backdrop) {
      const chunks = new Chunks(pen, backdrop.paintFixed);
      this.kept = { backdrop, sky: new Sky(backdrop.theme, pen), chunks };
    }
    this.kept.sky.paint(pen);
    this.kept.chunks.paint(pen);
  }

  private fit(): void {
    const { pen } = this;
    const width = Math.max(pen.canvas.clientWidth, 1);
    const height = Math.max(pen.canvas.clientHeight, 1);
    const affordable = Math.max(Math.sqrt(mostPixels / (width * height)), 1);
    pen.pixelRatio = Math.min(devicePixelRatio, affordable, this.sharpness.mostRatio);
    pen.canvas.width = Math.ceil(width * pen.pixelRatio);
    pen.canvas.height = Math.ceil(height * pen.pixelRatio);
    pen.scale = Math.ceil(Math.sqrt(pen.canvas.width * pen.canvas.height) / side);
    this.width = pen.canvas.width / pen.scale;
    this.height = pen.canvas.height / pen.scale;
    this.kept = undefined;
    this.isStale = false;
  }
}
