import { ink, type Tint } from "../palette.js";
import { Pen } from "../pen.js";
import { maxPlayers } from "seamless-client";

/** A name, painted once. */
class Tag {
  readonly picture: HTMLCanvasElement;
  left = 0;
  top = 0;

  constructor(
    readonly name: string,
    readonly tint: Tint,
    readonly size: number,
    readonly isOwn: boolean,
  ) {
    const pen = Pen.ofSize(1, 1);
    const font = `700 ${size}px ${getComputedStyle(document.body).fontFamily}`;
    pen.context.font = font;
    const text = shortened(pen.context, name, size * 9);
    const width = (pen.canvas.width = Math.ceil(pen.context.measureText(text).width + size));
    const height = Math.round(size * 1.5);
    pen.canvas.height = Math.ceil(height + size * 0.4);
    pen.fade(isOwn ? 1 : 0.65);
    pen.rounded(ink, 0, 0, width, height, height / 2);
    pen.fade(1);
    if (isOwn) {
      const rim = size * 0.12;
      pen.chevron(ink, size * 0.3, width / 2, height, 0, size * 0.25);
      pen.rounded(tint.base, rim, rim, width - 2 * rim, height - 2 * rim, height / 2);
    }
    Object.assign(pen.context, { font, textAlign: "center", textBaseline: "middle" });
    pen.context.fillStyle = isOwn ? ink : tint.light;
    pen.context.fillText(text, width / 2, height * 0.54);
    this.picture = pen.canvas;
  }

  covers(other: Tag): boolean {
    return (
      this.left < other.left + other.picture.width &&
      other.left < this.left + this.picture.width &&
      Math.abs(this.top - other.top) < this.size * 1.5
    );
  }
}

function shortened(context: CanvasRenderingContext2D, name: string, width: number): string {
  const letters = [...name];
  let text = name;
  while (context.measureText(text).width > width && letters.pop()) text = `${letters.join("")}…`;
  return text;
}

/** The names over players' heads. In a crowd, a name that would cover an earlier one is left out. */
export class NameTags {
  private readonly tags = new Array<Tag | undefined>(maxPlayers);
  private readonly shown = new Array<Tag>(maxPlayers);
  private count = 0;

  startFrame(): void {
    this.count = 0;
  }

  /** (x, y) is the middle of its lower edge. */
  paint(
    pen: Pen,
    id: number,
    name: string,
    tint: Tint,
    isOwn: boolean,
    x: number,
    y: number,
  ): void {
    const size = Math.round(Math.max(pen.scale * 0.32, 10 * pen.pixelRatio));
    let tag = this.tags[id];
    if (tag?.name !== name || tag.tint !== tint || tag.size !== size || tag.isOwn !== isOwn) {
      tag = this.tags[id] = new Tag(name, tint, size, isOwn);
    }
    tag.left = pen.pixelX(x) - (tag.picture.width >> 1);
    tag.top = pen.pixelY(y) - tag.picture.height;
    for (let index = 0; index < this.count; index++) if (tag.covers(this.shown[index])) return;
    this.shown[this.count++] = tag;
    pen.inPixels();
    pen.context.drawImage(tag.picture, tag.left, tag.top);
    pen.inMetres();
  }
}
