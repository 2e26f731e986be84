import { clamp, scatter, turn, wrap } from "./geometry.js";
import { type Theme, white } from "./palette.js";
import { Pen } from "./pen.js";

/** Each range of hills is a picture of this size in metres, which repeats sideways. */
const rangeWidth = 44;
const rangeHeight = 8;
const clouds = 6;

/** What is behind the level. It is painted once for a size of canvas, and then only copied. */
export class Sky {
  private readonly air: HTMLCanvasElement;
  private readonly cloud: HTMLCanvasElement;
  private readonly ranges: HTMLCanvasElement[];

  constructor(
    private readonly theme: Theme,
    pen: Pen,
  ) {
    this.air = paintAir(theme, pen);
    this.cloud = paintCloud(pen.scale);
    this.ranges = theme.hills.map((colour, nearness) => paintRange(colour, nearness, pen.scale));
  }

  paint(pen: Pen): void {
    const { context, scale, view } = pen;
    const { width, height } = pen.canvas;
    pen.inPixels();
    context.drawImage(this.air, 0, 0);
    for (let index = 0; index < clouds; index++) {
      const size = 0.55 + 0.45 * scatter(index, 3);
      const drift = (pen.seconds * 0.25 - view.left * 0.06) * size * scale;
      const lap = Math.max(width, height) + this.cloud.width;
      const x = wrap((index / clouds) * lap + drift, lap) - this.cloud.width;
      const y = height * (0.06 + 0.34 * wrap(index * 0.382, 1));
      context.drawImage(this.cloud, x, y, this.cloud.width * size, this.cloud.height * size);
    }
    for (let nearness = 0; nearness < this.ranges.length; nearness++) {
      const range = this.ranges[nearness];
      const top = topOfRange(pen, nearness);
      const left = -Math.round(wrap(view.left * parallaxOf(nearness) * scale, range.width));
      for (let x = left; x < width; x += range.width) context.drawImage(range, x, top);
      // Its foot goes on only as far as the next range leaves it in sight.
      const isNearest = nearness === this.ranges.length - 1;
      const depth = isNearest ? height : topOfRange(pen, nearness + 1) - top;
      pen.rectangle(this.theme.hills[nearness], 0, top + range.height - 1, width, depth);
    }
    pen.inMetres();
  }
}

const parallaxOf = (nearness: number): number => 0.08 + 0.12 * nearness;

/** In pixels. */
function topOfRange({ view, canvas, scale }: Pen, nearness: number): number {
  const sink = clamp(view.bottom * parallaxOf(nearness) * 0.5, -3, 3) + 2 * nearness - 3.5;
  return Math.round(canvas.height * 0.56 + sink * scale);
}

function paintAir(theme: Theme, { canvas: { width, height }, scale }: Pen): HTMLCanvasElement {
  const pen = Pen.ofSize(width, height, { alpha: false });
  const gradient = pen.context.createLinearGradient(0, 0, 0, height * 0.66);
  theme.sky.forEach((colour, index) => gradient.addColorStop(index / 3, colour));
  pen.context.fillStyle = gradient;
  pen.context.fillRect(0, 0, width, height);
  for (let star = 0; star < 90; star++) {
    const depth = scatter(star, 1);
    pen.fade(0.7 * (1 - depth) ** 2);
    const radius = scale * (0.015 + 0.03 * scatter(star, 2));
    pen.oval(white, scatter(star) * width, depth * height * 0.4, radius);
  }
  for (const [radius, opacity] of [
    [4.2, 0.05],
    [3.1, 0.07],
    [2.2, 0.1],
    [1.5, 0.75],
  ]) {
    pen.fade(opacity);
    pen.oval(theme.sun, width * 0.78, height * 0.56 - 2.2 * scale, radius * scale);
  }
  return pen.canvas;
}

function paintCloud(scale: number): HTMLCanvasElement {
  const pen = Pen.ofSize(7 * scale, 2.4 * scale);
  pen.look(0, pen.canvas.height, scale);
  pen.context.roundRect(0.1, 0.1, 6.8, 0.9, 0.45);
  for (const [x, radius] of [
    [1.9, 0.75],
    [3.3, 1.1],
    [4.8, 0.8],
  ]) {
    pen.context.moveTo(x + radius, radius + 0.1);
    pen.context.arc(x, radius + 0.1, radius, 0, turn);
  }
  pen.fade(0.13);
  pen.fill(white);
  return pen.canvas;
}

/** The farthest range has peaks, and the others have trees. */
function paintRange(colour: string, nearness: number, scale: number): HTMLCanvasElement {
  const pen = Pen.ofSize(rangeWidth * scale, rangeHeight * scale);
  pen.look(0, pen.canvas.height, scale);
  const wave = (x: number, count: number): number =>
    Math.sin((x / rangeWidth) * turn * count + nearness * 2.4 + count);
  const heightAt = (x: number): number =>
    nearness === 0
      ? 7 - 1.9 * Math.asin(0.99 * Math.abs(wave(x, 2))) + 0.8 * wave(x, 3) + 0.12 * wave(x, 13)
      : 4 + 1.1 * wave(x, 1 + nearness) + 0.5 * wave(x, 5);
  pen.context.moveTo(-1, -1);
  for (let x = -1; x <= rangeWidth + 1; x += 0.2) pen.context.lineTo(x, heightAt(x));
  pen.context.lineTo(rangeWidth + 1, -1);
  pen.fill(colour);
  for (let x = 1; nearness > 0 && x < rangeWidth - 1; x += 0.9) {
    if (scatter(x, nearness) > 0.3) continue;
    const size = (0.25 + 0.2 * nearness) * (0.7 + 0.6 * scatter(x, 9));
    const foot = heightAt(x);
    pen.line(colour, size * 0.25, x, foot - 0.2, x, foot + size);
    pen.oval(colour, x, foot + size * 1.5, size * 0.7, size * 1.05);
  }
  return pen.canvas;
}
