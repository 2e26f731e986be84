// Made from seamless.h by `sdk/web/bindings.py write`. A pointer is an address.
import { Struct } from "./memory.js";

export const ButtonCodes = {
  left: 1,
  right: 2,
  up: 4,
  down: 8,
  jump: 16,
  dash: 32,
  a: 64,
  b: 128,
} as const;
export const StatusCodes = {
  connecting: 0,
  loading: 1,
  playing: 2,
  interrupted: 3,
  closed: 4,
} as const;
export const maxPlayers = 64;
export const noBody = 65535;
export const noObject = 2147483647;
export const ClassCodes = {
  crate: 0,
  player: 1,
} as const;
export const ShapeCodes = {
  box: 0,
  circle: 1,
  polygon: 2,
} as const;
export const MotionCodes = {
  free: 0,
  controlled: 1,
  fixed: 2,
  timed: 3,
} as const;
export const BodyCodes = {
  grounded: 1,
  facingLeft: 2,
  dashing: 4,
  wallSliding: 8,
  climbing: 16,
  frozen: 32,
  passingThrough: 64,
  steering: 128,
} as const;
export const RoleCodes = {
  solid: 0,
  oneWay: 1,
  ice: 2,
  bounce: 3,
  conveyor: 4,
  ladder: 5,
  hazard: 6,
  checkpoint: 7,
  goal: 8,
  teleport: 9,
  decoration: 13,
  pickup: 14,
  switch: 15,
  gate: 16,
  crumble: 17,
  breakable: 18,
  wind: 19,
  ball: 20,
  freeBody: 21,
  hinge: 22,
  tether: 23,
} as const;
export const ObjectCodes = {
  rectangle: 0,
  ellipse: 1,
  point: 2,
  polygon: 3,
  polyline: 4,
} as const;
export const FlipCodes = {
  x: 1,
  y: 2,
  diagonal: 4,
} as const;
export const ValueCodes = {
  flag: 0,
  integer: 1,
  number: 2,
  text: 3,
  thing: 4,
  object: 5,
  point: 6,
} as const;
export const SeenByCodes = {
  everyone: 0,
  owner: 1,
  nobody: 2,
} as const;
export const NoticeCodes = {
  joined: 0,
  left: 1,
  stage: 2,
  event: 3,
  message: 4,
  published: 5,
  result: 6,
  draining: 7,
  takenBack: 8,
} as const;
export const EventCodes = {
  jump: 0,
  dash: 1,
  bounce: 2,
  ejected: 3,
  crushed: 4,
  died: 5,
  respawn: 6,
  checkpoint: 7,
  finish: 8,
  teleported: 9,
  touched: 10,
  pickup: 11,
  switched: 12,
  crumbled: 13,
  broken: 14,
  emitted: 15,
} as const;

export class OptionsStruct extends Struct {
  static readonly size = 120;
  set server(value: number) { this.view.setUint32(4, value, true); }
  set ticket(value: number) { this.view.setUint32(8, value, true); }
  set name(value: number) { this.view.setUint32(12, value, true); }
  set room(value: number) { this.view.setUint32(16, value, true); }
  set level(value: number) { this.view.setUint32(20, value, true); }
  set cacheFolder(value: number) { this.view.setUint32(24, value, true); }
  set spectate(value: number) { this.view.setUint32(28, value, true); }
  set connectTimeoutS(value: number) { this.view.setFloat64(32, value, true); }
  set addedRoundTripMs(value: number) { this.view.setFloat64(40, value, true); }
  set addedJitterMs(value: number) { this.view.setFloat64(48, value, true); }
  set addedLossPercent(value: number) { this.view.setFloat64(56, value, true); }
  set game(value: number) { this.view.setUint32(64, value, true); }
  set lobby(value: number) { this.view.setUint32(68, value, true); }
  set token(value: number) { this.view.setUint32(72, value, true); }
  set code(value: number) { this.view.setUint32(76, value, true); }
  set rating(value: number) { this.view.setFloat64(80, value, true); }
  set party(value: number) { this.view.setUint32(88, value, true); }
  set privateRoom(value: number) { this.view.setUint32(92, value, true); }
  set roomLevels(value: number) { this.view.setUint32(96, value, true); }
  set roomOptions(value: number) { this.view.setUint32(100, value, true); }
  set roomSettings(value: number) { this.view.setUint32(104, value, true); }
  set roomSize(value: number) { this.view.setUint32(112, value, true); }
}

export class InputStruct extends Struct {
  static readonly size = 20;
  set buttons(value: number) { this.view.setUint32(4, value, true); }
  set stickX(value: number) { this.view.setFloat32(8, value, true); }
  set stickY(value: number) { this.view.setFloat32(12, value, true); }
  set aim(value: number) { this.view.setFloat32(16, value, true); }
}

export class StateStruct extends Struct {
  static readonly size = 88;
  get status() { return this.view.getUint32(4, true); }
  get player() { return this.view.getUint32(8, true); }
  get room() { return this.view.getUint32(12, true); }
  get mode() { return this.view.getUint32(16, true); }
  get level() { return this.view.getUint32(20, true); }
  get levelProgress() { return this.view.getFloat64(24, true); }
  get levelWidth() { return this.view.getFloat32(32, true); }
  get levelHeight() { return this.view.getFloat32(36, true); }
  get tick() { return this.view.getFloat64(40, true); }
  get tickRate() { return this.view.getUint32(48, true); }
  get errorIsTemporary() { return this.view.getUint32(52, true); }
  get errorCode() { return this.view.getUint32(56, true); }
  get errorText() { return this.view.getUint32(60, true); }
  get pixelsPerMetre() { return this.view.getFloat32(64, true); }
  get buttonCount() { return this.view.getUint32(68, true); }
  get usesStick() { return this.view.getUint32(72, true); }
  get usesAim() { return this.view.getUint32(76, true); }
  get code() { return this.view.getUint32(80, true); }
}

export class BodyStruct extends Struct {
  static readonly size = 76;
  get id() { return this.view.getUint32(4, true); }
  get flags() { return this.view.getUint32(8, true); }
  get x() { return this.view.getFloat32(12, true); }
  get y() { return this.view.getFloat32(16, true); }
  get velocityX() { return this.view.getFloat32(20, true); }
  get velocityY() { return this.view.getFloat32(24, true); }
  get width() { return this.view.getFloat32(28, true); }
  get height() { return this.view.getFloat32(32, true); }
  get angle() { return this.view.getFloat32(36, true); }
  get tag() { return this.view.getUint32(40, true); }
  get generation() { return this.view.getUint32(44, true); }
  get classId() { return this.view.getUint32(48, true); }
  get shape() { return this.view.getUint32(52, true); }
  get motion() { return this.view.getUint32(56, true); }
  get spin() { return this.view.getFloat32(60, true); }
  get owner() { return this.view.getUint32(64, true); }
  get object() { return this.view.getUint32(68, true); }
  get warps() { return this.view.getUint32(72, true); }
}

export class ClassStruct extends Struct {
  static readonly size = 104;
  get name() { return this.view.getUint32(4, true); }
  get fieldCount() { return this.view.getUint32(8, true); }
  get shape() { return this.view.getUint32(12, true); }
  get motion() { return this.view.getUint32(16, true); }
  get sensor() { return this.view.getUint32(20, true); }
  get width() { return this.view.getFloat32(24, true); }
  get height() { return this.view.getFloat32(28, true); }
  get gravityScale() { return this.view.getFloat32(32, true); }
  get pointCount() { return this.view.getUint32(36, true); }
  x(index: number) { return this.view.getFloat32(40 + 4 * index, true); }
  y(index: number) { return this.view.getFloat32(72 + 4 * index, true); }
}

export class FieldStruct extends Struct {
  static readonly size = 48;
  get name() { return this.view.getUint32(4, true); }
  get type() { return this.view.getUint32(8, true); }
  get seenBy() { return this.view.getUint32(12, true); }
  get min() { return this.view.getFloat64(16, true); }
  get max() { return this.view.getFloat64(24, true); }
  get precision() { return this.view.getFloat64(32, true); }
  get initial() { return this.view.getFloat64(40, true); }
}

export class ValueStruct extends Struct {
  static readonly size = 56;
  get name() { return this.view.getUint32(4, true); }
  get text() { return this.view.getUint32(8, true); }
  get textSize() { return this.view.getUint32(12, true); }
  get integer() { return this.view.getUint32(16, true) + 2 ** 32 * this.view.getInt32(20, true); }
  get number() { return this.view.getFloat64(24, true); }
  get type() { return this.view.getUint32(32, true); }
  get body() { return this.view.getUint32(36, true); }
  get generation() { return this.view.getUint32(40, true); }
  get object() { return this.view.getUint32(44, true); }
  get x() { return this.view.getFloat32(48, true); }
  get y() { return this.view.getFloat32(52, true); }
}

export class ShapeStruct extends Struct {
  static readonly size = 108;
  get role() { return this.view.getUint32(4, true); }
  get moving() { return this.view.getUint32(8, true); }
  get speed() { return this.view.getFloat32(12, true); }
  get pointCount() { return this.view.getUint32(16, true); }
  x(index: number) { return this.view.getFloat32(20 + 4 * index, true); }
  y(index: number) { return this.view.getFloat32(52 + 4 * index, true); }
  get id() { return this.view.getUint32(84, true); }
  get object() { return this.view.getUint32(88, true); }
  get angle() { return this.view.getFloat32(92, true); }
  get offsetX() { return this.view.getFloat32(96, true); }
  get offsetY() { return this.view.getFloat32(100, true); }
  get spin() { return this.view.getFloat32(104, true); }
}

export class DeviceStruct extends Struct {
  static readonly size = 112;
  get kind() { return this.view.getUint32(4, true); }
  get changesAt() { return this.view.getFloat64(8, true); }
  get changedAt() { return this.view.getFloat64(16, true); }
  get active() { return this.view.getUint32(24, true); }
  get by() { return this.view.getUint32(28, true); }
  get index() { return this.view.getUint32(32, true); }
  get id() { return this.view.getUint32(36, true); }
  get role() { return this.view.getUint32(40, true); }
  get object() { return this.view.getUint32(44, true); }
  get x() { return this.view.getFloat32(48, true); }
  get y() { return this.view.getFloat32(52, true); }
  get width() { return this.view.getFloat32(56, true); }
  get height() { return this.view.getFloat32(60, true); }
  get shapeCount() { return this.view.getUint32(64, true); }
  get targetCount() { return this.view.getUint32(68, true); }
  get startsOff() { return this.view.getUint32(72, true); }
  get surface() { return this.view.getUint32(76, true); }
  get each() { return this.view.getUint32(80, true); }
  get hold() { return this.view.getUint32(84, true); }
  get time() { return this.view.getFloat32(88, true); }
  get delay() { return this.view.getFloat32(92, true); }
  get respawn() { return this.view.getFloat32(96, true); }
  get speed() { return this.view.getFloat32(100, true); }
  get accelerationX() { return this.view.getFloat32(104, true); }
  get accelerationY() { return this.view.getFloat32(108, true); }
}

export class JointStruct extends Struct {
  static readonly size = 60;
  get role() { return this.view.getUint32(4, true); }
  get object() { return this.view.getUint32(8, true); }
  get first() { return this.view.getUint32(12, true); }
  get second() { return this.view.getUint32(16, true); }
  get inView() { return this.view.getUint32(20, true); }
  get firstX() { return this.view.getFloat32(24, true); }
  get firstY() { return this.view.getFloat32(28, true); }
  get secondX() { return this.view.getFloat32(32, true); }
  get secondY() { return this.view.getFloat32(36, true); }
  get length() { return this.view.getFloat32(40, true); }
  get limited() { return this.view.getUint32(44, true); }
  get minAngle() { return this.view.getFloat32(48, true); }
  get maxAngle() { return this.view.getFloat32(52, true); }
  get spin() { return this.view.getFloat32(56, true); }
}

export class ObjectStruct extends Struct {
  static readonly size = 52;
  get id() { return this.view.getUint32(4, true); }
  get className() { return this.view.getUint32(8, true); }
  get name() { return this.view.getUint32(12, true); }
  get layer() { return this.view.getUint32(16, true); }
  get shape() { return this.view.getUint32(20, true); }
  get x() { return this.view.getFloat32(24, true); }
  get y() { return this.view.getFloat32(28, true); }
  get width() { return this.view.getFloat32(32, true); }
  get height() { return this.view.getFloat32(36, true); }
  get angle() { return this.view.getFloat32(40, true); }
  get pointCount() { return this.view.getUint32(44, true); }
  get propertyCount() { return this.view.getUint32(48, true); }
}

export class PointStruct extends Struct {
  static readonly size = 12;
  get x() { return this.view.getFloat32(4, true); }
  get y() { return this.view.getFloat32(8, true); }
}

export class TilesetStruct extends Struct {
  static readonly size = 36;
  get name() { return this.view.getUint32(4, true); }
  get image() { return this.view.getUint32(8, true); }
  get tileCount() { return this.view.getUint32(12, true); }
  get columns() { return this.view.getUint32(16, true); }
  get tileWidth() { return this.view.getUint32(20, true); }
  get tileHeight() { return this.view.getUint32(24, true); }
  get margin() { return this.view.getUint32(28, true); }
  get spacing() { return this.view.getUint32(32, true); }
}

export class TileLayerStruct extends Struct {
  static readonly size = 20;
  get name() { return this.view.getUint32(4, true); }
  get tileCount() { return this.view.getUint32(8, true); }
  get visible() { return this.view.getUint32(12, true); }
  get opacity() { return this.view.getFloat32(16, true); }
}

export class TileStruct extends Struct {
  static readonly size = 52;
  get tileset() { return this.view.getUint32(4, true); }
  get index() { return this.view.getUint32(8, true); }
  get flips() { return this.view.getUint32(12, true); }
  get sourceX() { return this.view.getUint32(16, true); }
  get sourceY() { return this.view.getUint32(20, true); }
  get sourceWidth() { return this.view.getUint32(24, true); }
  get sourceHeight() { return this.view.getUint32(28, true); }
  get x() { return this.view.getFloat32(32, true); }
  get y() { return this.view.getFloat32(36, true); }
  get width() { return this.view.getFloat32(40, true); }
  get height() { return this.view.getFloat32(44, true); }
  get angle() { return this.view.getFloat32(48, true); }
}

export class PlayerStruct extends Struct {
  static readonly size = 40;
  get name() { return this.view.getUint32(4, true); }
  get id() { return this.view.getUint32(8, true); }
  get place() { return this.view.getUint32(12, true); }
  get score() { return this.view.getFloat64(16, true); }
  get note() { return this.view.getUint32(24, true); }
  get isBot() { return this.view.getUint32(32, true) + 2 ** 32 * this.view.getUint32(36, true); }
}

export class NoticeStruct extends Struct {
  static readonly size = 64;
  get kind() { return this.view.getUint32(4, true); }
  get event() { return this.view.getUint32(8, true); }
  get body() { return this.view.getUint32(12, true); }
  get subject() { return this.view.getUint32(16, true); }
  get x() { return this.view.getFloat32(20, true); }
  get y() { return this.view.getFloat32(24, true); }
  get newMatch() { return this.view.getUint32(28, true); }
  get tick() { return this.view.getUint32(32, true) + 2 ** 32 * this.view.getUint32(36, true); }
  get seconds() { return this.view.getFloat64(40, true); }
  get key() { return this.view.getUint32(48, true); }
  get text() { return this.view.getUint32(52, true); }
  get textSize() { return this.view.getUint32(56, true); }
  get label() { return this.view.getUint32(60, true); }
}

export class LinkStruct extends Struct {
  static readonly size = 72;
  get roundTripMs() { return this.view.getFloat64(8, true); }
  get jitterMs() { return this.view.getFloat64(16, true); }
  get lossPercent() { return this.view.getFloat64(24, true); }
  get downBytesPerS() { return this.view.getFloat64(32, true); }
  get upBytesPerS() { return this.view.getFloat64(40, true); }
  get interpolationDelayMs() { return this.view.getFloat64(48, true); }
  get inputs() { return this.view.getUint32(56, true) + 2 ** 32 * this.view.getUint32(60, true); }
  get inputsMissed() { return this.view.getUint32(64, true) + 2 ** 32 * this.view.getUint32(68, true); }
}

export interface CApi {
  seamless_version(): number;
  seamless_connect(options: number): number;
  seamless_reconnect(client: number, ticket: number): void;
  seamless_destroy(client: number): void;
  seamless_update(client: number, buttons: number): number;
  seamless_update_input(client: number, input: number): number;
  seamless_send(client: number, message: number, size: number): number;
  seamless_watch(client: number, body: number): void;
  seamless_get_state(client: number, state: number): number;
  seamless_get_link(client: number, link: number): number;
  seamless_body_at(client: number, index: number, body: number): number;
  seamless_own_body(client: number, body: number): number;
  seamless_shape_at(client: number, index: number, shape: number): number;
  seamless_player_at(client: number, index: number, player: number): number;
  seamless_next_notice(client: number, notice: number): number;
  seamless_standing_at(client: number, index: number, standing: number): number;
  seamless_get_body(client: number, id: number, body: number): number;
  seamless_class_at(client: number, index: number, thingClass: number): number;
  seamless_field_at(client: number, classId: number, index: number, field: number): number;
  seamless_get_field(client: number, id: number, name: number, value: number): number;
  seamless_joint_at(client: number, index: number, joint: number): number;
  seamless_device_at(client: number, index: number, device: number): number;
  seamless_device_shape_at(client: number, device: number, index: number, shape: number): number;
  seamless_device_target_at(client: number, device: number, index: number, target: number): number;
  seamless_carried(client: number, player: number, kind: number): number;
  seamless_object_at(client: number, index: number, object: number): number;
  seamless_object_point_at(client: number, object: number, index: number, point: number): number;
  seamless_get_object_tile(client: number, object: number, tile: number): number;
  seamless_property_at(client: number, object: number, index: number, value: number): number;
  seamless_get_property(client: number, object: number, name: number, value: number): number;
  seamless_tileset_at(client: number, index: number, tileset: number): number;
  seamless_tile_layer_at(client: number, index: number, layer: number): number;
  seamless_tile_at(client: number, layer: number, index: number, tile: number): number;
  seamless_published(client: number, key: number, size: number): number;
}
