// What internal/web_library.gd talks to in a browser: the functions of seamless.h, over JSON.
import type { Game } from "seamless-client";

import { Client, RoomList } from "./handles.js";
import type { Options } from "./options.js";
import * as structs from "./structs.js";

// Reads seamless_input.
interface Input {
  buttons: number;
  stick_x: number;
  stick_y: number;
  aim: number;
}

type Table<Subject> = Record<string, (subject: Subject, ...rest: never[]) => unknown>;

function fieldOf(game: Game, id: number, name: string): object | null {
  const found = game.field(id, name);
  if (found === undefined) return null;
  // A player has fields even while it has no body.
  const owner = game.body(id)?.class;
  const declared = (owner ? [owner] : game.classes).flatMap(({ fields }) => fields);
  return structs.value(found, declared.find((each) => each.name === name)?.type === "integer");
}

const ofClient: Table<Client> = {
  reconnect: (client, secret: string) => client.reconnect(secret),
  watch: (client, body: number) => client.watch(body === structs.noBody ? null : body),
  get_state: (client) => structs.state(client.game, client.game ?? client),
  next_notice(client) {
    const notice = client.game?.nextNotice();
    if (notice?.kind === "result") client.standings = notice.standings;
    return notice && structs.notice(notice);
  },
  changed_devices: (client) => client.changedDevices(),
  standing_at: (client) => client.standings.map(structs.player),
  carried: ({ game }, player: number, kind: string) => game?.carried(player, kind) ?? 0,
};

// Those that end in "_at" give their whole list, unless they start with "one_".
const ofGame: Table<Game> = {
  update_input: (game, { buttons, stick_x, stick_y, aim }: Input) =>
    game.update({ buttons, stickX: stick_x, stickY: stick_y, aim }),
  send: (game, bytes: number[]) => game.send(new Uint8Array(bytes)),
  get_link: (game) => structs.link(game.link),
  get_field: fieldOf,
  published: (game, key: string) => [...(game.publishedBytes(key) ?? [])],
  player_at: (game) => game.players.map(structs.player),
  body_at: (game) => game.bodies.map(structs.body),
  class_at: (game) => game.classes.map(structs.thingClass),
  field_at: (game, id: number) => game.classes[id].fields.map(structs.field),
  shape_at: ({ level }) => level?.shapes.map(structs.shape),
  one_shape_at: ({ level }, index: number) => level && structs.shape(level.shapes[index]),
  joint_at: ({ level }) => level?.joints.map(structs.joint),
  device_at: ({ level }) => level?.devices.map(structs.device),
  one_device_at: ({ level }, index: number) => level && structs.device(level.devices[index]),
  device_shape_at: ({ level }, index: number) => level?.devices[index].shapes.map(structs.shape),
  device_target_at: ({ level }, index: number) => level?.devices[index].targets.map(structs.device),
  object_at: ({ level }) => level?.objects.map(structs.object),
  object_point_at: ({ level }, index: number) => level?.objects[index].points.map(structs.point),
  property_at: ({ level }, index: number) =>
    level && Object.entries(level.objects[index].properties).map(structs.property),
  get_object_tile({ level }, index: number) {
    const tile = level?.objects[index].tile;
    return tile && structs.tile(tile);
  },
  tileset_at: ({ level }) => level?.tilesets.map(structs.tileset),
  tile_layer_at: ({ level }) => level?.tileLayers.map(structs.tileLayer),
  tile_at: ({ level }, layer: number) => level?.tileLayers[layer].tiles.map(structs.tile),
};

const ofRoomList: Table<RoomList> = {
  update_room_list: ({ isDone, error }) => (isDone ? structs.error(error) : null),
  room_at: ({ rooms }) => rooms.map(structs.room),
};

const handles = new Map<number, Client | RoomList>();
let lastId = 0;
let wasmUrl = "";

function keep(handle: Client | RoomList): number {
  handles.set(++lastId, handle);
  return lastId;
}

function run(id: number, name: string, values: never[]): unknown {
  const handle = handles.get(id);
  if (handle instanceof RoomList) return ofRoomList[name](handle, ...values);
  if (handle && name in ofClient) return ofClient[name](handle, ...values);
  return handle?.game && ofGame[name](handle.game, ...values);
}

const methods: Record<string, (...values: never[]) => unknown> = {
  start(engine: string, enums: structs.Enums) {
    const bytes = Uint8Array.from(atob(engine), (letter) => letter.charCodeAt(0));
    wasmUrl = URL.createObjectURL(new Blob([bytes], { type: "application/wasm" }));
    structs.useEnums(enums);
  },
  connect: (options: Options) => keep(new Client(options, wasmUrl)),
  list_rooms: (options: Options) => keep(new RoomList(options)),
  destroy(id: number) {
    const handle = handles.get(id);
    if (handle instanceof Client) handle.close();
    handles.delete(id);
  },
  invoke: (id: number, name: string, values: never[]) =>
    run(id, name.endsWith("_at") ? `one_${name}` : name, values),
  list: (id: number, name: string, values: never[]) => run(id, name, values) ?? [],
};

/** Godot would turn an exception into a null with no cause, so the answer carries it. */
function ask(method: string, values: string): string {
  try {
    return JSON.stringify({ result: methods[method](...(JSON.parse(values) as never[])) });
  } catch (cause) {
    return JSON.stringify({ failure: String(cause) });
  }
}

Object.assign(globalThis, { seamlessGodot: { ask } });
