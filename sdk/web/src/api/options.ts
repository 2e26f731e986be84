import type { Transport } from "./transport.js";

export interface EngineOptions {
  /** Where seamless.wasm is, if it is not beside the package's script. */
  wasmUrl?: string | URL;
}

export interface ConnectOptions extends EngineOptions {
  /** What a ticket says about these three beats them. */
  name?: string;
  /** Any room with a free seat, by default. A name that no room has makes a private one. */
  room?: string;
  level?: string;
  /** One of those that the server offers. */
  game?: string;
  /** Watch without a seat. */
  spectate?: boolean;
  /** None for an open server. A ticket admits once, so only a function lets it rejoin by itself. */
  ticket?: string | (() => string | Promise<string>);

  /** Those to try, the best first. By default WebTransport, then WebSocket. */
  transport?: TransportChoice | readonly TransportChoice[];
  /** Gives the JSON of the server's /v1/connect, parsed, where the page cannot fetch it itself. */
  details?: () => unknown;
  /** 10 by default. */
  connectTimeoutS?: number;
  /** Whether to keep levels between visits, where the browser allows. True by default. */
  cache?: boolean;
  /** Called often until `connect` settles. `progress` is the level's, from 0 to 1. */
  onProgress?: (status: "connecting" | "loading", progress: number) => void;
  /** Gives up connecting: `connect` then rejects with the code "left". */
  signal?: AbortSignal;

  /** Make the link worse than it is, to try a game on it. Jitter and loss apply each way. */
  addedRoundTripMs?: number;
  addedJitterMs?: number;
  addedLossPercent?: number;
}

export type TransportChoice = "webtransport" | "websocket" | Transport;
