import type { LobbyOptions, Secret } from "./lobby.js";
import type { Transport } from "./transport.js";

export interface EngineOptions {
  /** Where seamless.wasm is, if it is not beside the package's script. */
  wasmUrl?: string | URL;
}

export interface ConnectOptions extends LobbyOptions, EngineOptions {
  /**
   * From the studio's backend, in place of the lobby. What it says beats the other options. A ticket
   * admits once, so only a function lets the game find a new seat when its own has gone.
   */
  ticket?: Secret;
  /** False joins an open server directly. By default it is true, but for `ticket` or `details`. */
  lobby?: boolean;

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
