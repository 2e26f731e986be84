// The Seamless client for browsers. docs/browser.md is the guide.
import type { Game, Replay } from "./api/game.js";
import type { ConnectOptions, EngineOptions } from "./api/options.js";
import type { ServerInfo } from "./api/transport.js";

export * from "./api/errors.js";
export type * from "./api/game.js";
export type * from "./api/level.js";
export type * from "./api/notices.js";
export type * from "./api/options.js";
export type * from "./api/things.js";
export type * from "./api/transport.js";

/** The bits of `Input.buttons`. */
export declare const Button: Readonly<
  Record<"left" | "right" | "up" | "down" | "jump" | "dash" | "a" | "b", number>
>;
/** Bodies with ids below this are players. */
export declare const maxPlayers: number;
/** Joins the server whose web port is at `url`. Resolves once there is a picture to draw. */
export declare function connect(url: string | URL, options?: ConnectOptions): Promise<Game>;
/** Opens the bytes of a replay file, at its start. */
export declare function openReplay(
  bytes: ArrayBuffer | Uint8Array,
  options?: EngineOptions,
): Promise<Replay>;
/** Asks a server which games it offers, and whether it wants a ticket. */
export declare function serverInfo(url: string | URL): Promise<ServerInfo>;
/** The library's, such as "0.1.0". It loads the engine, so a menu can call it to get ahead. */
export declare function version(options?: EngineOptions): Promise<string>;
