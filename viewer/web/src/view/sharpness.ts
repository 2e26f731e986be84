import type { Pen } from "../paint/pen.js";

/** It judges by so many frames, and takes those over this length as slow. */
const sampleFrames = 120;
const slowSeconds = 1 / 45;
/** Each step down leaves about half of the pixels. */
const step = 0.7;
/** A canvas with fewer keeps one for each of the page's. */
const manyPixels = 1_500_000;

/** Trades a screen's pixels for frames, on a device that cannot have both. */
export class Sharpness {
  /** The most pixels of the canvas to one of the page. */
  mostRatio = 2;
  private frames = 0;
  private slowFrames = 0;
  private seconds = 0;
  /** What the last sample before a step down took. */
  private secondsBefore = Infinity;
  private isSettled = false;

  /** Once a frame. True if `mostRatio` has changed. */
  note(elapsed: number, { pixelRatio, canvas }: Pen): boolean {
    if (this.isSettled) return false;
    this.seconds += elapsed;
    if (elapsed > slowSeconds) this.slowFrames++;
    if (++this.frames < sampleFrames) return false;
    const { seconds, secondsBefore } = this;
    const isSlow = 2 * this.slowFrames > sampleFrames;
    this.frames = this.slowFrames = this.seconds = 0;
    this.secondsBefore = Infinity;
    if (seconds > 0.95 * secondsBefore) {
      // Fewer pixels were no faster, as when a phone holds to 30 frames to save its battery.
      this.mostRatio /= step;
      this.isSettled = true;
    } else if (isSlow && (pixelRatio * step > 0.95 || canvas.width * canvas.height > manyPixels)) {
      this.mostRatio = pixelRatio * step;
      this.secondsBefore = seconds;
    } else {
      return false;
    }
    return true;
  }
}
