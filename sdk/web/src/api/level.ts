// A level. Units are metres and seconds, with y up. Angles are radians, counter-clockwise.

export interface Point {
  readonly x: number;
  readonly y: number;
}

export type Role =
  | "solid"
  | "oneWay"
  | "ice"
  | "bounce"
  | "conveyor"
  | "ladder"
  | "hazard"
  | "checkpoint"
  | "goal"
  | "teleport"
  | "decoration"
  | "pickup"
  | "switch"
  | "gate"
  | "crumble"
  | "breakable"
  | "wind"
  | "ball"
  | "freeBody"
  | "hinge"
  | "tether";

/** Its lists never change. `update` rewrites moving shapes, devices and joints in place. */
export interface Level {
  readonly name: string;
  /** It reaches from (0, 0) at the bottom left. */
  readonly width: number;
  readonly height: number;
  /** Of its art. */
  readonly pixelsPerMetre: number;
  /** All that is always there, in the order of drawing. Devices have their own shapes. */
  readonly shapes: readonly Shape[];
  readonly devices: readonly Device[];
  readonly joints: readonly Joint[];
  readonly objects: readonly LevelObject[];
  readonly tilesets: readonly Tileset[];
  /** In the order of drawing. */
  readonly tileLayers: readonly TileLayer[];
}

/** A convex part of the level. */
export interface Shape {
  readonly role: Role;
  /** Part of a platform or a moving hazard. */
  readonly moving: boolean;
  /** Of a bounce or a conveyor. */
  readonly speed: number;
  /** Where its corners are now, counter-clockwise. */
  readonly points: readonly Point[];
  /** Of its platform, moving hazard or device. */
  readonly id: number | null;
  /** What it was drawn as. */
  readonly object: LevelObject | null;
  /** For art that moves with it: turn a point of the map about the origin, then add the offset. */
  readonly angle: number;
  readonly offsetX: number;
  readonly offsetY: number;
  /** In radians a second. */
  readonly spin: number;
}

/** A part of the level that is active or not as play goes on, as it stands for this player. */
export interface Device {
  /** A pickup is there, terrain is solid, a hazard hurts, wind blows, a switch is on. */
  readonly active: boolean;
  /** The ticks at which `active` will next change and last did, where they are known. */
  readonly changesAt: number | null;
  readonly changedAt: number | null;
  /** Who last took, pressed, crumbled or broke it. */
  readonly by: number | null;

  // The rest never changes.
  /** In `level.devices`. */
  readonly index: number;
  /** For `game.field`. */
  readonly id: number;
  readonly role: Role;
  /** What a pickup counts as, or what a switch needs. */
  readonly kind: string;
  readonly object: LevelObject | null;
  /** The centre and size of the box round its shapes. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly shapes: readonly Shape[];
  /** What a switch turns over. */
  readonly targets: readonly Device[];
  readonly startsOff: boolean;
  /** The role that it has as terrain. */
  readonly surface: Role;
  /** Every player has its own of this pickup. */
  readonly each: boolean;
  /** A switch that is on while something is in it. */
  readonly hold: boolean;
  /** For which a switch stays on. 0 is for good. */
  readonly time: number;
  /** From being stood on until it crumbles. */
  readonly delay: number;
  /** Until it is back. 0 is never. */
  readonly respawn: number;
  /** Of a surface that bounces or carries. */
  readonly speed: number;
  /** Of wind. */
  readonly accelerationX: number;
  readonly accelerationY: number;
}

/** A hinge or a tether. */
export interface Joint {
  readonly role: Role;
  readonly object: LevelObject | null;
  /** The ids of its bodies. The second is null for the level. */
  readonly first: number;
  readonly second: number | null;
  /** Where it holds each now. These are set only while its bodies are in view. */
  readonly inView: boolean;
  readonly firstX: number;
  readonly firstY: number;
  readonly secondX: number;
  readonly secondY: number;
  /** Of a tether that is taut. */
  readonly length: number;
  readonly limited: boolean;
  readonly minAngle: number;
  readonly maxAngle: number;
  /** Of a hinge's motor, in radians a second. */
  readonly spin: number;
}

export type PropertyValue = boolean | number | string | Point | LevelObject | null;

/** An object of the map, as the designer drew it, whether or not it has a role. */
export interface LevelObject {
  /** In `level.objects`. */
  readonly index: number;
  /** The editor's own. */
  readonly id: string;
  readonly className: string;
  readonly name: string;
  readonly layer: string;
  readonly shape: "rectangle" | "ellipse" | "point" | "polygon" | "polyline";
  /** The centre. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly angle: number;
  /** Of a polygon or a polyline. */
  readonly points: readonly Point[];
  readonly tile: Tile | null;
  readonly properties: Readonly<Record<string, PropertyValue | undefined>>;
}

/** One image, cut into tiles. Its measures are in pixels. */
export interface Tileset {
  /** In `level.tilesets`. */
  readonly index: number;
  readonly name: string;
  /** As the map names it, relative to the map's folder. */
  readonly image: string;
  /** Where the server offers the image. Null if the game has to ship it. */
  readonly url: string | null;
  readonly tileCount: number;
  readonly columns: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly margin: number;
  readonly spacing: number;
}

export interface TileLayer {
  readonly name: string;
  readonly visible: boolean;
  readonly opacity: number;
  /** In the order of drawing. */
  readonly tiles: readonly Tile[];
}

/** A part of a tileset's image, and where to draw it. */
export interface Tile {
  readonly tileset: Tileset;
  /** Within the tileset, row by row. */
  readonly index: number;
  /** The diagonal flip, which swaps the image's x and y, comes first. */
  readonly flipDiagonal: boolean;
  readonly flipX: boolean;
  readonly flipY: boolean;
  /** In pixels, from the image's top left. */
  readonly sourceX: number;
  readonly sourceY: number;
  readonly sourceWidth: number;
  readonly sourceHeight: number;
  /** The centre, and the size once it is flipped. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly angle: number;
}
