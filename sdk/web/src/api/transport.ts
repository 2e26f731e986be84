/** What a server's web port says of itself. Every URL is whole. */
export interface ServerInfo {
  /** To join it directly. */
  readonly needsTicket: boolean;
  /** Whether its lobby admits those with no token. */
  readonly guests: boolean;
  /** The first is the default. */
  readonly games: readonly GameInfo[];
  /** Both are null for a fleet's lobby, which has no rooms of its own. */
  readonly webSocket: string | null;
  /** The hashes are SHA-256, in hexadecimal. They change when the server restarts. */
  readonly webTransport: { readonly url: string; readonly certificateHashes: string[] } | null;
}

export interface GameInfo {
  readonly name: string;
  readonly levels: readonly string[];
  readonly roomSize: number;
  /** The names of those that a private room may set. */
  readonly options: readonly string[];
  /** The folder of its tilesets' images, if the server offers them. */
  readonly art: string | null;
}

/** A way to carry datagrams of up to 1,024 bytes. It may lose and reorder them. */
export interface Transport {
  /** For `game.transport`. */
  readonly name: string;
  /** Called for each new connection. Resolves once datagrams can be sent. */
  open(call: Call): Promise<Channel>;
}

/** One attempt to connect, and the connection that comes of it. */
export interface Call {
  /** Asks the server, once for each attempt. */
  server(): Promise<ServerInfo>;
  /** When it aborts, close the connection or give up opening it. */
  readonly signal: AbortSignal;
  /** Call it with each datagram from the server. The bytes are copied. */
  receive(datagram: Uint8Array): void;
  /** Call it if the connection dies. */
  lost(): void;
}

export interface Channel {
  /** The bytes last only for the call. Drop them, rather than let a queue grow. */
  send(datagram: Uint8Array<ArrayBuffer>): void;
}
