import { SeamlessError } from "../api/errors.js";
import type { ConnectOptions } from "../api/options.js";
import type { ServerInfo } from "../api/transport.js";
import { apiRoot, fetchJson } from "../net/http.js";
import { askForSeat, reveal, type Seat } from "../net/lobby.js";
import { serverInfoOf } from "../net/server-info.js";
import { usesLobby } from "./arguments.js";

/** Where a game gets its tickets, and which server they are for. */
export class Entrance {
  readonly usesLobby: boolean;
  /** The last that the lobby gave. */
  seat: Seat | null = null;
  /** As it last described itself. */
  server: ServerInfo | null = null;
  /** Whether that came with the seat, and no dial has used it yet. */
  private isServerFresh = false;
  /** The web port that the room has moved to since the last ticket, if any. */
  movedTo = "";

  constructor(
    private readonly root: URL,
    private readonly options: ConnectOptions,
  ) {
    this.usesLobby = usesLobby(options);
  }

  get givesTickets(): boolean {
    return this.usesLobby || typeof this.options.ticket === "function";
  }

  set token(token: string) {
    this.options.token = token;
  }

  async newTicket(signal: AbortSignal): Promise<string> {
    if (!this.usesLobby) return reveal(this.options.ticket ?? "", "ticket");
    const seat = await (this.seat
      ? this.comeBack(this.seat, signal)
      : askForSeat(this.root, this.options, signal));
    signal.throwIfAborted();
    this.seat = seat;
    this.server = seat.server;
    this.isServerFresh = true;
    return seat.ticket;
  }

  /** For each dial, since a server that restarts has another certificate. */
  async askServer(signal: AbortSignal): Promise<ServerInfo> {
    const { movedTo, seat, server, isServerFresh } = this;
    this.isServerFresh = false;
    if (server && isServerFresh) return server;
    const first = seat?.detailsUrl ?? new URL("connect", this.root);
    const url = movedTo ? new URL("connect", apiRoot(movedTo)) : first;
    const { details } = this.options;
    const json = await (details && !movedTo ? details() : fetchJson(url, { signal }));
    return (this.server = serverInfoOf(json, url));
  }

  /** To the same room. Any other public one will do in its place, but no other private one. */
  private async comeBack({ code, game, isPrivate }: Seat, signal: AbortSignal): Promise<Seat> {
    const { name, token, rating, spectate, level } = this.options;
    try {
      return await askForSeat(this.root, { name, token, rating, spectate, code }, signal);
    } catch (cause) {
      if (!isPrivate && !spectate) {
        return askForSeat(this.root, { name, token, rating, game, level }, signal);
      }
      if (!(cause instanceof SeamlessError) || cause.code !== "unknown_code") throw cause;
      throw new SeamlessError("seat_gone", "The room has closed.", false, { cause });
    }
  }
}
