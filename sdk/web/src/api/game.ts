import type { SeamlessError } from "./errors.js";
import type { Level } from "./level.js";
import type { Notice } from "./notices.js";
import type { Body, FieldValue, Player, ThingClass } from "./things.js";

export type Status =
  /** Joining afresh, after `reconnect` or because the server has forgotten the session. */
  | "connecting"
  /** Waiting for a level, or for the first snapshot of it. A new round may pass through this. */
  | "loading"
  | "playing"
  /** The server has gone silent. Play goes on by itself if it is heard again within 30 s. */
  | "interrupted"
  /** See `error`. */
  | "closed";

/** All that the player holds. What is left out is not held. */
export interface Input {
  left?: boolean;
  right?: boolean;
  up?: boolean;
  down?: boolean;
  jump?: boolean;
  dash?: boolean;
  /** These two are the game's own. */
  a?: boolean;
  b?: boolean;
  /** Up to 16 buttons as bits, beside those above: see `Button`. */
  buttons?: number;
  /** From -1 to 1, with y up. Sideways, the stick steers in place of left and right. */
  stickX?: number;
  stickY?: number;
  /** In radians, counter-clockwise from the right. */
  aim?: number;
}

/** What the game uses of an `Input`. */
export interface Controls {
  readonly buttonCount: number;
  readonly usesStick: boolean;
  readonly usesAim: boolean;
}

export interface Link {
  readonly roundTripMs: number;
  readonly jitterMs: number;
  readonly lossPercent: number;
  readonly downBytesPerS: number;
  readonly upBytesPerS: number;
  /** How long snapshots are held back so that other bodies move smoothly. */
  readonly interpolationDelayMs: number;
  /** Ticks since joining, and those of them that the server had to run without their input. */
  readonly inputs: number;
  readonly inputsMissed: number;
}

/**
 * A place in a room. Its objects and arrays are rewritten in place: copy what you keep.
 * A method throws a SeamlessError for a wrong argument, and after `close`.
 */
export interface Game {
  /** Call it once a frame, at any frame rate, with what is held: an object, or `Button` bits. */
  update(input?: Input | number): Status;

  readonly status: Status;
  /** Null unless the status is "closed". */
  readonly error: SeamlessError | null;
  /** "webtransport", "websocket" or your own transport's name. Null while there is none. */
  readonly transport: string | null;
  readonly link: Link;

  readonly room: string;
  /** For friends to join this room by. Null unless the lobby found it. */
  readonly code: string | null;
  /** Whether the lobby said that only its code finds it. */
  readonly isPrivate: boolean;
  /** The game's name. */
  readonly mode: string;
  readonly controls: Controls;
  /** The moment to draw. */
  readonly tick: number;
  readonly tickRate: number;

  /** Null while it downloads. Another object is another level. */
  readonly level: Level | null;
  /** From 0 to 1. */
  readonly levelProgress: number;
  readonly classes: readonly ThingClass[];

  /** The local player's id. Null for a spectator. */
  readonly player: number | null;
  /** Its body, while it has one. */
  readonly me: Body | null;
  /** Everyone in the room, in view or not, by id. It is another array whenever they change. */
  readonly players: readonly Player[];
  /** Players and things in view, by id. */
  readonly bodies: readonly Body[];
  body(id: number): Body | null;

  /** Of a player, a body in view, a device or a platform. Undefined if this player sees none. */
  field(id: number, name: string): FieldValue | undefined;
  /** How many pickups of a kind a player has taken on this level. */
  carried(player: number, kind: string): number;
  /** What the rules published under `key`. */
  published(key: string): string | null;
  /** The same, in a new array, for what is not text. */
  publishedBytes(key: string): Uint8Array | null;

  /** In order, each once, then null. Of those left unread, the newest 1,024 are kept. */
  nextNotice(): Notice | null;
  /** Up to 16 KiB for the rules, reliably and in order. False with no session or a full queue. */
  send(message: string | Uint8Array): boolean;
  /** Centres the view on a body while the local player has none. */
  watch(body: number | null): void;

  /**
   * Takes the seat back if the server still holds it, or else finds another. Watch `status`.
   * `secret` is a new ticket, or a new token for a game that came through the lobby.
   */
  reconnect(secret?: string): void;
  /** Gives up the seat and frees everything. The properties keep the last picture. */
  close(): void;
}

/** A recorded match, as a spectator saw it. `update` moves it on by the time that has passed. */
export interface Replay extends Game {
  /** In seconds. */
  readonly length: number;
  readonly position: number;
  /** The next notices tell how the room stands there: a new match, its players, what is published. */
  seek(position: number): void;
  /** 1 is as it was played. Above 0, and at most 64. */
  speed: number;
  /** It pauses by itself at the end. */
  paused: boolean;
  /** Whether the recording stopped before the match did, or the rest of the file is damaged. */
  readonly ending: "complete" | "cutShort" | "damaged";
}
