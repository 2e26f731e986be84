// The map as the designer drew it: objects, tilesets and tiles.
import type { LevelObject, PropertyValue, Tile, TileLayer, Tileset } from "../api/level.js";
import { FlipCodes, type TileStruct } from "../engine/bindings.js";
import type { Engine } from "../engine/engine.js";
import { listOf, objectShapes, valueTypes } from "./reading.js";

/** `art` is the folder where the server offers the images. */
export function readTilesets(engine: Engine, art: string | null): Tileset[] {
  const { api, client, memory } = engine;
  const { tileset } = engine.structs;
  return listOf(
    (index) => api.seamless_tileset_at(client, index, tileset.address),
    (index) => {
      const image = memory.text(tileset.image);
      const file = image.replace(/^.*[/\\]/, "");
      return {
        index,
        name: memory.text(tileset.name),
        image,
        url: art !== null && file !== "" ? art + encodeURIComponent(file) : null,
        tileCount: tileset.tileCount,
        columns: tileset.columns,
        tileWidth: tileset.tileWidth,
        tileHeight: tileset.tileHeight,
        margin: tileset.margin,
        spacing: tileset.spacing,
      };
    },
  );
}

function tileOf(tile: TileStruct, tilesets: readonly Tileset[]): Tile {
  return {
    tileset: tilesets[tile.tileset],
    index: tile.index,
    flipDiagonal: (tile.flips & FlipCodes.diagonal) !== 0,
    flipX: (tile.flips & FlipCodes.x) !== 0,
    flipY: (tile.flips & FlipCodes.y) !== 0,
    sourceX: tile.sourceX,
    sourceY: tile.sourceY,
    sourceWidth: tile.sourceWidth,
    sourceHeight: tile.sourceHeight,
    x: tile.x,
    y: tile.y,
    width: tile.width,
    height: tile.height,
    angle: tile.angle,
  };
}

export function readTileLayers(engine: Engine, tilesets: readonly Tileset[]): TileLayer[] {
  const { api, client, memory } = engine;
  const { tileLayer, tile } = engine.structs;
  return listOf(
    (layer) => api.seamless_tile_layer_at(client, layer, tileLayer.address),
    (layer) => {
      const tiles = [];
      for (let index = 0; index < tileLayer.tileCount; index++) {
        if (api.seamless_tile_at(client, layer, index, tile.address)) tiles.push(tileOf(tile, tilesets));
      }
      const { name, visible, opacity } = tileLayer;
      return { name: memory.text(name), visible: visible !== 0, opacity, tiles };
    },
  );
}

export function readObjects(engine: Engine, tilesets: readonly Tileset[]): LevelObject[] {
  const { api, client, memory } = engine;
  const { object, point, tile, value } = engine.structs;
  const objects = listOf(
    (index) => api.seamless_object_at(client, index, object.address),
    (index) => ({
      index,
      id: memory.text(object.id),
      className: memory.text(object.className),
      name: memory.text(object.name),
      layer: memory.text(object.layer),
      shape: objectShapes[object.shape],
      x: object.x,
      y: object.y,
      width: object.width,
      height: object.height,
      angle: object.angle,
      points: listOf(
        (corner) => api.seamless_object_point_at(client, index, corner, point.address),
        () => ({ x: point.x, y: point.y }),
      ),
      tile: api.seamless_get_object_tile(client, index, tile.address) ? tileOf(tile, tilesets) : null,
      // With no prototype, so that a designer may use any name.
      properties: Object.create(null) as Record<string, PropertyValue>,
    }),
  );
  // A property may name an object that comes later.
  for (const { index, properties } of objects) {
    for (let at = 0; api.seamless_property_at(client, index, at, value.address); at++) {
      properties[memory.text(value.name)] = propertyOf(engine, objects);
    }
  }
  return objects;
}

function propertyOf(engine: Engine, objects: readonly LevelObject[]): PropertyValue {
  const { value } = engine.structs;
  switch (valueTypes[value.type]) {
    case "flag":
      return value.integer !== 0;
    case "text":
      return engine.memory.text(value.text, value.textSize);
    case "object":
      return objects[value.object] ?? null;
    case "point":
      return { x: value.x, y: value.y };
    default:
      return value.number;
  }
}
