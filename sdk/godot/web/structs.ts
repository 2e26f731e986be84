// The npm package's objects as the structs of seamless.h, which the addon's GDScript reads.
import type * as Api from "seamless-client";

export const noBody = 0xffff;
const noObject = 0x7fffffff;

/** `Seamless.ENUMS` of the addon. */
export type Enums = Record<string, Record<string, number>>;
let enums: Enums = {};

export function useEnums(given: Enums): void {
  enums = given;
}

/** Such as `Role.ONE_WAY` for "oneWay". */
function constant(group: string, word: string): number {
  return enums[group][word.replace(/[A-Z]/g, "_$&").toUpperCase()] ?? -1;
}

/** Each constant of the group whose name, in camel case after `prefix`, is true in `source`. */
function bits(group: string, source: object, prefix = ""): number {
  let found = 0;
  for (const [name, bit] of Object.entries(enums[group])) {
    const key = (prefix + name).toLowerCase().replace(/_./g, (end) => end[1].toUpperCase());
    if (Reflect.get(source, key) === true) found |= bit;
  }
  return found;
}

const bytesOf = (text: string): number[] => [...new TextEncoder().encode(text)];
const indexOf = (object: Api.LevelObject | null): number => object?.index ?? noObject;

const corners = (points: readonly Api.Point[]): object => ({
  point_count: points.length, x: points.map(({ x }) => x), y: points.map(({ y }) => y),
});

// Fills seamless_state.
export const state = (
  game: Api.Game | null,
  { status, levelProgress, error }: Pick<Api.Game, "status" | "levelProgress" | "error">,
): object => ({
  status: constant("Status", status), player: game?.player ?? noBody,
  room: game?.room ?? "", code: game?.code ?? "", mode: game?.mode ?? "",
  level: game?.level?.name ?? "", level_progress: levelProgress,
  level_width: game?.level?.width ?? 0, level_height: game?.level?.height ?? 0,
  pixels_per_metre: game?.level?.pixelsPerMetre ?? 0,
  tick: game?.tick ?? 0, tick_rate: game?.tickRate ?? 0,
  error_is_temporary: error?.temporary ?? false,
  error_code: error?.code ?? "", error_text: error?.message ?? "",
  button_count: game?.controls.buttonCount ?? 0,
  uses_stick: game?.controls.usesStick ?? false, uses_aim: game?.controls.usesAim ?? false,
});

// Fills seamless_error.
export const error = (it: Api.SeamlessError | null): object => ({
  code: it?.code ?? "", text: it?.message ?? "", is_temporary: it?.temporary ?? false,
});

// Fills seamless_room.
export const room = (it: Api.PublicRoom): object => ({
  name: it.room, game: it.game, level: it.level,
  players: it.players, size: it.size, started: it.started,
});

// Fills seamless_link.
export const link = (it: Api.Link): object => ({
  round_trip_ms: it.roundTripMs, jitter_ms: it.jitterMs, loss_percent: it.lossPercent,
  down_bytes_per_s: it.downBytesPerS, up_bytes_per_s: it.upBytesPerS,
  interpolation_delay_ms: it.interpolationDelayMs,
  inputs: it.inputs, inputs_missed: it.inputsMissed,
});

// Fills seamless_body.
export const body = (it: Api.Body): object => ({
  id: it.id, generation: it.generation, class_id: it.class.index, flags: bits("BodyFlag", it),
  x: it.x, y: it.y, velocity_x: it.velocityX, velocity_y: it.velocityY,
  width: it.width, height: it.height, angle: it.angle, spin: it.spin,
  shape: constant("BodyShape", it.shape), motion: constant("Motion", it.motion),
  tag: it.tag, owner: it.owner ?? noBody, object: indexOf(it.object), warps: it.warps,
});

// Fills seamless_class.
export const thingClass = (it: Api.ThingClass): object => ({
  name: it.name, shape: constant("BodyShape", it.shape), motion: constant("Motion", it.motion),
  sensor: it.sensor, width: it.width, height: it.height, gravity_scale: it.gravityScale,
  ...corners(it.points),
});

// Fills seamless_field.
export const field = (it: Api.Field): object => ({
  name: it.name, type: constant("ValueType", it.type), seen_by: constant("SeenBy", it.seenBy),
  min: it.min, max: it.max, precision: it.precision, initial: it.initial,
});

// Fills seamless_value. JavaScript has one kind of number, so the caller says which this is.
export function value(it: Api.FieldValue | Api.PropertyValue, isInteger: boolean): object {
  const of = (type: string, rest: object): object => ({ type: constant("ValueType", type), ...rest });
  if (it === null) return of("thing", { body: noBody });
  if (typeof it === "boolean") return of("flag", { integer: Number(it) });
  if (typeof it === "string") return of("text", { text: bytesOf(it) });
  if (typeof it === "number") return of(isInteger ? "integer" : "number", { integer: it, number: it });
  if ("generation" in it) return of("thing", { body: it.id, generation: it.generation });
  return "index" in it ? of("object", { object: it.index }) : of("point", { x: it.x, y: it.y });
}

export const property = ([name, it = null]: [string, Api.PropertyValue | undefined]): object => ({
  name, ...value(it, Number.isInteger(it)),
});

// Fills seamless_shape.
export const shape = (it: Api.Shape): object => ({
  role: constant("Role", it.role), moving: it.moving, speed: it.speed, ...corners(it.points),
  id: it.id ?? noBody, object: indexOf(it.object),
  angle: it.angle, offset_x: it.offsetX, offset_y: it.offsetY, spin: it.spin,
});

// Fills seamless_device.
export const device = (it: Api.Device): object => ({
  changes_at: it.changesAt ?? -1, changed_at: it.changedAt ?? -1,
  active: it.active, by: it.by ?? noBody, kind: it.kind, index: it.index, id: it.id,
  role: constant("Role", it.role), object: indexOf(it.object),
  x: it.x, y: it.y, width: it.width, height: it.height,
  starts_off: it.startsOff, surface: constant("Role", it.surface), each: it.each, hold: it.hold,
  time: it.time, delay: it.delay, respawn: it.respawn, speed: it.speed,
  acceleration_x: it.accelerationX, acceleration_y: it.accelerationY,
});

// Fills seamless_joint.
export const joint = (it: Api.Joint): object => ({
  role: constant("Role", it.role), object: indexOf(it.object),
  first: it.first, second: it.second ?? noBody, in_view: it.inView,
  first_x: it.firstX, first_y: it.firstY, second_x: it.secondX, second_y: it.secondY,
  length: it.length, limited: it.limited, min_angle: it.minAngle, max_angle: it.maxAngle,
  spin: it.spin,
});

// Fills seamless_object.
export const object = (it: Api.LevelObject): object => ({
  id: it.id, class_name: it.className, name: it.name, layer: it.layer,
  shape: constant("ObjectShape", it.shape),
  x: it.x, y: it.y, width: it.width, height: it.height, angle: it.angle,
});

// Fills seamless_point.
export const point = ({ x, y }: Api.Point): object => ({ x, y });

// Fills seamless_tileset.
export const tileset = (it: Api.Tileset): object => ({
  name: it.name, image: it.image, tile_count: it.tileCount, columns: it.columns,
  tile_width: it.tileWidth, tile_height: it.tileHeight, margin: it.margin, spacing: it.spacing,
});

// Fills seamless_tile_layer.
export const tileLayer = (it: Api.TileLayer): object => ({
  name: it.name, visible: it.visible, opacity: it.opacity,
});

// Fills seamless_tile.
export const tile = (it: Api.Tile): object => ({
  tileset: it.tileset.index, index: it.index, flips: bits("Flip", it, "flip_"),
  source_x: it.sourceX, source_y: it.sourceY,
  source_width: it.sourceWidth, source_height: it.sourceHeight,
  x: it.x, y: it.y, width: it.width, height: it.height, angle: it.angle,
});

// Fills seamless_player.
export const player = (it: Api.Player & Partial<Api.Standing>): object => ({
  id: it.id, name: it.name, is_bot: it.isBot, place: it.place, score: it.score, note: it.note,
});

// Fills seamless_notice.
export function notice(it: Api.Notice): object {
  const of = (rest: object): object => ({ kind: constant("NoticeKind", it.kind), text: [], ...rest });
  switch (it.kind) {
    case "event":
    case "takenBack":
      return of({
        event: constant("EventType", it.event), tick: it.tick, body: it.body ?? noBody,
        subject: it.subject, x: it.x, y: it.y, label: it.label,
      });
    case "joined":
    case "left":
      return of({ body: it.player, text: bytesOf(it.name) });
    case "stage":
      return of({ text: bytesOf(it.level), new_match: it.newMatch });
    case "message":
      return of({ text: [...it.bytes] });
    case "published":
      return of({ key: it.key });
    case "result":
      return of({ text: bytesOf(it.summary) });
    case "draining":
      return of({ seconds: it.seconds });
    default:
      return of({});
  }
}
