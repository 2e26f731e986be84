// The Seamless client for browsers. docs/browser.md is the guide.
import type { Game, Replay } from "./api/game.js";
import type { ListOptions, PublicRoom } from "./api/lobby.js";
import type { ConnectOptions, EngineOptions } from "./api/options.js";
import type { ServerInfo } from "./api/transport.js";
import { Engine } from "./engine/engine.js";
import { badArgument, checkOptions } from "./game/arguments.js";
import { Entrance } from "./game/entrance.js";
import { LiveGame } from "./game/live-game.js";
import { ReplayGame } from "./game/replay-game.js";
import { apiRoot, fetchJson } from "./net/http.js";
import { LevelStore } from "./net/level-store.js";
import { fetchRooms } from "./net/lobby.js";
import { serverInfoOf } from "./net/server-info.js";

export * from "./api/errors.js";
export type * from "./api/game.js";
export type * from "./api/level.js";
export type * from "./api/lobby.js";
export type * from "./api/notices.js";
export type * from "./api/options.js";
export type * from "./api/things.js";
export type * from "./api/transport.js";

/** `Button` has the bits of `Input.buttons`. Bodies with ids below `maxPlayers` are players. */
export { ButtonCodes as Button, maxPlayers } from "./engine/bindings.js";

/** Joins through the web port or the lobby at `url`. Resolves once there is a picture to draw. */
export async function connect(url: string | URL, options: ConnectOptions = {}): Promise<Game> {
  const root = apiRoot(url);
  checkOptions(options);
  const chosen = { ...options };
  const [engine, levels] = await Promise.all([
    Engine.load(options.wasmUrl),
    options.cache === false ? null : LevelStore.open(),
  ]);
  const game = new LiveGame(engine, new Entrance(root, chosen), chosen, levels);
  try {
    await game.start();
  } catch (error) {
    game.close();
    throw error;
  }
  return game;
}

/** The lobby's public rooms, up to 100. */
export async function listRooms(url: string | URL, options: ListOptions = {}): Promise<PublicRoom[]> {
  const root = apiRoot(url);
  checkOptions(options);
  return fetchRooms(root, options);
}

/** Opens the bytes of a replay file, at its start. */
export async function openReplay(
  bytes: ArrayBuffer | Uint8Array,
  options: EngineOptions = {},
): Promise<Replay> {
  const file = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!(file instanceof Uint8Array)) throw badArgument("A replay", "an ArrayBuffer or a Uint8Array");
  checkOptions(options);
  return new ReplayGame(await Engine.load(options.wasmUrl), file);
}

/** Asks a server which games it offers, and whom it admits. */
export async function serverInfo(url: string | URL): Promise<ServerInfo> {
  const details = new URL("connect", apiRoot(url));
  return serverInfoOf(await fetchJson(details, {}), details);
}

/** The library's, such as "0.1.0". It loads the engine, so a menu can call it to get ahead. */
export async function version(options: EngineOptions = {}): Promise<string> {
  checkOptions(options);
  const { api, memory } = await Engine.load(options.wasmUrl);
  return memory.text(api.seamless_version());
}
