import { type Box, overlap, turn } from "./geometry.js";

/** Draws on a canvas in the level's own units: metres, with y up. No call makes garbage. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  /** The part of the level that the canvas shows. */
  readonly view: Box = { left: 0, bottom: 0, right: 0, top: 0 };
  /** Pixels to a metre, and the pixel that the level's origin is at. */
  scale = 1;
  originX = 0;
  originY = 0;
  /** Pixels of the canvas to one of the page. */
  pixelRatio = 1;
  /** The clock of whatever is animated. */
  seconds = 0;

  constructor(
    readonly canvas: HTMLCanvasElement,
    settings?: CanvasRenderingContext2DSettings,
  ) {
    const context = canvas.getContext("2d", settings);
    if (!context) throw new Error("The browser has no memory for another canvas.");
    this.context = context;
  }

  /** On a new canvas, to be copied from. */
  static ofSize(width: number, height: number, settings?: CanvasRenderingContext2DSettings): Pen {
    const canvas = document.createElement("canvas");
    canvas.width = Math.max(Math.round(width), 1);
    canvas.height = Math.max(Math.round(height), 1);
    return new Pen(canvas, settings);
  }

  look(originX: number, originY: number, scale: number): void {
    this.originX = originX;
    this.originY = originY;
    this.scale = scale;
    this.view.left = -originX / scale;
    this.view.right = (this.canvas.width - originX) / scale;
    this.view.top = originY / scale;
    this.view.bottom = (originY - this.canvas.height) / scale;
    this.context.lineCap = this.context.lineJoin = "round";
    this.inMetres();
  }

  inMetres(): void {
    this.context.setTransform(this.scale, 0, 0, -this.scale, this.originX, this.originY);
  }

  inPixels(): void {
    this.context.setTransform(1, 0, 0, 1, 0, 0);
  }

  /** Moves the origin to a point of the level, and stretches and turns about it. */
  place(x: number, y: number, angle = 0, across = 1, up = across): void {
    const cos = Math.cos(angle) * this.scale;
    const sin = Math.sin(angle) * this.scale;
    const pixelX = this.originX + x * this.scale;
    const pixelY = this.originY - y * this.scale;
    this.context.setTransform(cos * across, -sin * across, -sin * up, -cos * up, pixelX, pixelY);
  }

  pixelX(x: number): number {
    return Math.round(this.originX + x * this.scale);
  }

  pixelY(y: number): number {
    return Math.round(this.originY - y * this.scale);
  }

  sees(x: number, y: number, radius: number): boolean {
    const { left, bottom, right, top } = this.view;
    return x > left - radius && x < right + radius && y > bottom - radius && y < top + radius;
  }

  seesBox(box: Box, margin = 0): boolean {
    return overlap(box, this.view, margin);
  }

  /** The opacity of what is drawn next. Set it back to 1. */
  fade(opacity: number): void {
    this.context.globalAlpha = opacity;
  }

  /** Of the path that is begun, unless one is given. */
  fill(colour: string, path?: Path2D): void {
    this.context.fillStyle = colour;
    if (path) this.context.fill(path);
    else this.context.fill();
  }

  stroke(colour: string, width: number, path?: Path2D): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    if (path) this.context.stroke(path);
    else this.context.stroke();
  }

  rectangle(colour: string, left: number, bottom: number, width: number, height: number): void {
    this.context.fillStyle = colour;
    this.context.fillRect(left, bottom, width, height);
  }

  // Each of these leaves its path begun, for a stroke to follow.

  rounded(
    colour: string,
    x: number,
    y: number,
    width: number,
    height: number,
    round: number,
  ): void {
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, round);
    this.fill(colour);
  }

  oval(colour: string, x: number, y: number, radiusX: number, radiusY = radiusX): void {
    this.context.beginPath();
    this.context.ellipse(x, y, radiusX, radiusY, 0, 0, turn);
    this.fill(colour);
  }

  /** Clockwise from the top, for this share of a turn. */
  ring(colour: string, width: number, x: number, y: number, radius: number, share = 1): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, turn * (0.25 - share), turn * 0.25);
    this.stroke(colour, width);
  }

  line(colour: string, width: number, x: number, y: number, toX: number, toY: number): void {
    this.context.beginPath();
    this.context.moveTo(x, y);
    this.context.lineTo(toX, toY);
    this.stroke(colour, width);
  }

  /** An arrow's head, which points along (wayX, wayY) and is as long. */
  chevron(colour: string, width: number, x: number, y: number, wayX: number, wayY: number): void {
    this.context.beginPath();
    this.context.moveTo(x - wayX / 2 - wayY, y - wayY / 2 + wayX);
    this.context.lineTo(x + wayX / 2, y + wayY / 2);
    this.context.lineTo(x - wayX / 2 + wayY, y - wayY / 2 - wayX);
    this.stroke(colour, width);
  }
}
