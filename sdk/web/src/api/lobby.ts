/** A ticket or a token. A function is called whenever a new one is needed. */
export type Secret = string | (() => string | Promise<string>);

/** Who plays, and where. With none of `code`, `room` and `private`, it is quick play. */
export interface LobbyOptions {
  name?: string;
  /** One of those that the server offers. */
  game?: string;
  /** A level's name, or the id of one that a player uploaded, which makes the room private. */
  level?: string;
  /** Join the room with this code, as the player typed it. */
  code?: string;
  /** Join one of `listRooms`. With `lobby: false`, a name that no room has makes a private one. */
  room?: string;
  /** Make a room that only its code finds. */
  private?: boolean | RoomSetUp;
  /** Seats to hold together for a short time, this one included. The others join by the code. */
  party?: number;
  /** Watch without a seat. The lobby needs a `code` or a `room` for that. */
  spectate?: boolean;
  /** A JWT from the studio's accounts. None for a guest. */
  token?: Secret;
  /** A guest's, to meet near ones. A token's own beats it. */
  rating?: number;
}

/** What is left out is as the game has it. */
export interface RoomSetUp {
  /** In the order of play. */
  levels?: readonly string[];
  size?: number;
  /** For the rules, such as `{ laps: 3 }`. */
  options?: Readonly<Record<string, string | number | boolean>>;
  /** For the simulation, such as `{ "player.collide": true }`. */
  settings?: Readonly<Record<string, string | number | boolean>>;
}

export interface ListOptions {
  /** Only this game's rooms. */
  game?: string;
  token?: Secret;
  signal?: AbortSignal;
}

export interface PublicRoom {
  /** For the option `room`. */
  readonly room: string;
  readonly game: string;
  readonly level: string;
  readonly players: number;
  readonly size: number;
  /** Whether its match is under way. */
  readonly started: boolean;
}
