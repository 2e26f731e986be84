import type { Body, Game, Level, LevelObject, Tile, Tileset } from "seamless-client";
import { boundsOf, type Box, boxAround, middleX, middleY } from "../geometry.js";
import { Grid } from "../grid.js";
import type { Pen } from "../pen.js";
import type { Mover } from "./movers.js";
import type { Piece } from "./piece.js";

export type Images = ReadonlyMap<Tileset, HTMLImageElement>;

interface Sprite {
  readonly tile: Tile;
  readonly image: HTMLImageElement;
  readonly opacity: number;
  readonly box: Box;
}

/** A shape of something that moves or goes, as it was drawn in the map. */
interface Part {
  readonly id: number | null;
  readonly object: LevelObject | null;
  readonly box: Box;
}

/** As a margin, it passes over boxes that only touch. */
const inside = -0.01;

/** Those that the server offers. Shapes stand in for any that does not arrive. */
export async function loadImages(level: Level): Promise<Images> {
  const images = new Map<Tileset, HTMLImageElement>();
  await Promise.allSettled(
    level.tilesets.map(async (tileset) => {
      if (tileset.url === null) return;
      const image = Object.assign(new Image(), { src: tileset.url });
      await image.decode();
      images.set(tileset, image);
    }),
  );
  return images;
}

/** A level's tiles: those that stay as they are, and those of whatever moves or goes. */
export class Art {
  private readonly fixed: Grid<Sprite>;
  private readonly owned = new Map<number | null, Sprite[]>();

  /** It also marks the pieces that the tiles show. */
  constructor(
    { classes }: Game,
    level: Level,
    private readonly images: Images,
    pieces: Grid<Piece>,
    movers: readonly Mover[],
  ) {
    const parts = partsOf(level, movers);
    const painted = new Grid(parts.filter((part) => part.object === null));
    const claimed = new Set<string>();
    const layers: Sprite[][] = [];
    const foreground: Sprite[][] = [];
    // From the front, since the topmost tile in a place is that of a device there.
    for (const { tiles, opacity } of level.tileLayers.filter((it) => it.visible).reverse()) {
      const fixed = tiles
        .flatMap((tile) => this.spritesOf(tile, opacity))
        .filter((sprite) => {
          const owner = painted.within(sprite.box, inside).at(0);
          const place = `${sprite.tile.x} ${sprite.tile.y}`;
          if (!owner || claimed.has(place)) return true;
          claimed.add(place);
          this.give(owner, sprite);
          return false;
        });
      layers.unshift(fixed);
      // A layer that lies mostly over open air is a backdrop, and shows no terrain.
      const onPieces = fixed.filter(({ box }) => pieces.within(box, inside).length > 0);
      if (2 * onPieces.length > fixed.length) foreground.push(onPieces);
    }

    const owners = new Map(parts.map((part) => [part.object, part]));
    const props: Sprite[] = [];
    for (const object of level.objects) {
      const owner = owners.get(object);
      const isBody = classes.some(
        ({ name }) => name === object.className || name === object.properties.role,
      );
      for (const sprite of this.spritesOf(object.tile, 1)) {
        if (owner) this.give(owner, sprite);
        else if (!isBody) props.push(sprite);
      }
    }
    this.fixed = new Grid([...layers, props].flat());
    const shown = new Grid([...foreground, props].flat());
    for (const piece of pieces.items) {
      const scenery = piece.role === "decoration" ? this.fixed : shown;
      const middle = boxAround(middleX(piece.box), middleY(piece.box), 0.1, 0.1);
      piece.hasArt = scenery.within(middle).length > 0;
    }
  }

  /** Says whether there were any. */
  paintFixed(pen: Pen): boolean {
    const sprites = this.fixed.within(pen.view);
    for (const { tile, image, opacity, box } of sprites) {
      // Edges fall on whole pixels, so that no sky shows between tiles.
      const [left, right] = [pen.pixelX(box.left), pen.pixelX(box.right)];
      const [top, bottom] = [pen.pixelY(box.top), pen.pixelY(box.bottom)];
      if (tile.angle !== 0) pen.place(tile.x, tile.y, tile.angle, tile.width, -tile.height);
      else
        pen.context.setTransform(
          right - left,
          0,
          0,
          bottom - top,
          (left + right) / 2,
          (top + bottom) / 2,
        );
      pen.fade(opacity);
      stamp(pen, tile, image);
    }
    pen.fade(1);
    pen.inMetres();
    return sprites.length > 0;
  }

  /** The tiles of a device or a mover, where the map has them. Says whether it has any. */
  paintPart(pen: Pen, id: number | null): boolean {
    const sprites = this.owned.get(id);
    if (!sprites) return false;
    for (const { tile, image } of sprites) {
      pen.context.save();
      pen.context.translate(tile.x, tile.y);
      pen.context.rotate(tile.angle);
      // Half a pixel more hides the joins.
      pen.context.scale(tile.width + 0.5 / pen.scale, -tile.height - 0.5 / pen.scale);
      stamp(pen, tile, image);
      pen.context.restore();
    }
    return true;
  }

  /** A body as the tile that it was drawn as. Says whether there is one. */
  paintBody(pen: Pen, body: Body): boolean {
    const tile = body.object?.tile;
    const image = tile && this.images.get(tile.tileset);
    if (!image) return false;
    pen.place(body.x, body.y, body.angle, body.facingLeft ? -tile.width : tile.width, -tile.height);
    stamp(pen, tile, image);
    pen.inMetres();
    return true;
  }

  private spritesOf(tile: Tile | null, opacity: number): Sprite[] {
    const image = tile && this.images.get(tile.tileset);
    if (!image) return [];
    const { x, y, width, height, angle } = tile;
    const across = Math.hypot(width, height);
    const box = angle === 0 ? boxAround(x, y, width, height) : boxAround(x, y, across, across);
    return [{ tile, image, opacity, box }];
  }

  private give({ id }: Part, sprite: Sprite): void {
    this.owned.set(id, [...(this.owned.get(id) ?? []), sprite]);
  }
}

function partsOf(level: Level, movers: readonly Mover[]): Part[] {
  return [
    ...level.devices.flatMap(({ id, object, shapes }) =>
      shapes.map(({ points }) => ({ id, object, box: boundsOf(points) })),
    ),
    ...movers.flatMap(({ shape: { id, object }, outlines }) =>
      outlines.map(({ box }) => ({ id, object, box })),
    ),
  ];
}

/** Fills the unit square round the origin, with y down. Pixel art stays sharp as it grows. */
function stamp({ context, scale }: Pen, tile: Tile, image: HTMLImageElement): void {
  context.scale(tile.flipX ? -1 : 1, tile.flipY ? -1 : 1);
  if (tile.flipDiagonal) context.transform(0, 1, 1, 0, 0, 0);
  context.imageSmoothingEnabled = tile.sourceWidth > tile.width * scale;
  const { sourceX, sourceY, sourceWidth, sourceHeight } = tile;
  context.drawImage(image, sourceX, sourceY, sourceWidth, sourceHeight, -0.5, -0.5, 1, 1);
  context.imageSmoothingEnabled = true;
}
