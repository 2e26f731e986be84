import { SeamlessError } from "../api/errors.js";
import type { Input, Status } from "../api/game.js";
import type { ConnectOptions } from "../api/options.js";
import type { Engine } from "../engine/engine.js";
import { unreachable } from "../net/http.js";
import type { LevelStore } from "../net/level-store.js";
import { Line } from "../net/line.js";
import { webSocket } from "../net/websocket.js";
import { webTransport } from "../net/webtransport.js";
import { checkedText } from "./arguments.js";
import { EngineGame } from "./engine-game.js";
import type { Entrance } from "./entrance.js";

const builtIn = { webtransport: webTransport, websocket: webSocket };
const defaultTimeoutS = 10;
const tendEveryMs = 100;
/** After so long without an `update`, it runs by itself. A hidden page has no frame to wait for. */
const idleAfterMs = { visible: 500, hidden: 100 };
/** A new connection on which the server says nothing for so long is given up. */
const muteForMs = 2000;
/** The pause after a dial starts at the first, and doubles up to the second. */
const redialMs = { least: 200, most: 2000 };
/** An attempt on a network that has gone may hang. */
const redialTimeoutMs = 4000;

/** A join under way. It ends when the server has let this player in. */
interface Joining {
  readonly giveUpAt: number;
  readonly over: AbortController;
  ticket: "none" | "awaited" | "new";
  /** Of the last dial. */
  failure?: SeamlessError;
}

/** A game on a server. It keeps its session alive, and finds a new way when the old one fails. */
export class LiveGame extends EngineGame {
  readonly #options: ConnectOptions;
  readonly #timeoutMs: number;
  readonly #line: Line;
  readonly #entrance: Entrance;
  #timer: ReturnType<typeof setInterval> | undefined;
  #updatedAt = -Infinity;
  #dialAt = 0;
  #redialMs = redialMs.least;
  #joining: Joining | null = null;
  /** Until the first picture. */
  #onChange: (() => void) | null = null;

  constructor(engine: Engine, entrance: Entrance, options: ConnectOptions, levels: LevelStore | null) {
    super(engine);
    this.#entrance = entrance;
    this.#options = options;
    this.#timeoutMs = (options.connectTimeoutS ?? defaultTimeoutS) * 1000;
    const choices = [options.transport ?? [webTransport, webSocket]].flat();
    const transports = choices.map((each) => (typeof each === "string" ? builtIn[each] : each));
    this.#line = new Line(transports, {
      ask: (signal) => entrance.askServer(signal),
      receive: (datagram) => {
        engine.receive(datagram);
        // A hidden page's timers may be a minute apart, but its datagrams still come.
        if (this.#isIdle(performance.now())) queueMicrotask(this.#tend);
      },
      failed: (error) => this.#dialFailed(error),
      changed: this.#tend,
    });
    engine.host = {
      mayJoin: () => this.#joining?.ticket !== "awaited" && this.#line.transport !== null,
      move: (web) => {
        entrance.movedTo = web || entrance.movedTo;
        this.#line.close();
        this.#dialSoon();
      },
      send: (datagram) => this.#line.send(datagram),
      loadLevel: (hash) => levels?.load(hash),
      storeLevel: (hash, level) => levels?.store(hash, level),
    };
    engine.client = connectEngine(engine, options, entrance.usesLobby);
    addEventListener("pagehide", this.#onPageHide);
  }

  /** Joins for the first time. Resolves at the first picture. */
  start(): Promise<void> {
    const { signal, onProgress, ticket } = this.#options;
    return new Promise<void>((resolve, reject) => {
      this.#onChange = () => {
        if (signal?.aborted) this.fail(new SeamlessError("left", "Connecting was given up."));
        if (this.status === "closed") reject(this.error);
        else if (this.status === "playing") resolve();
        else onProgress?.(this.#joining ? "connecting" : "loading", this.levelProgress);
      };
      if (this.#entrance.givesTickets) void this.#joinWithNewTicket();
      else this.#join(ticket as string | undefined);
    }).finally(() => (this.#onChange = null));
  }

  get transport(): string | null {
    return this.#line.transport;
  }

  update(input: Input | number = 0): Status {
    this.#updatedAt = performance.now();
    this.#step(input, this.#updatedAt);
    return this.status;
  }

  reconnect(secret = ""): void {
    checkedText("A ticket or a token", secret);
    const { usesLobby } = this.#entrance;
    if (usesLobby && secret) this.#entrance.token = secret;
    this.#join(usesLobby ? "" : secret);
  }

  override close(): void {
    removeEventListener("pagehide", this.#onPageHide);
    super.close();
    this.#rest();
  }

  protected art(): string | null {
    return this.#entrance.server?.games.find((game) => game.name === this.mode)?.art ?? null;
  }

  /** With no ticket, the engine asks for the seat that it had. */
  #join(ticket = ""): Joining {
    this.#joining?.over.abort();
    const giveUpAt = performance.now() + this.#timeoutMs;
    this.#restartEngine(ticket);
    this.#joining = { giveUpAt, ticket: ticket ? "new" : "none", over: new AbortController() };
    this.#timer ??= setInterval(this.#tend, tendEveryMs);
    this.#dialSoon();
    return this.#joining;
  }

  async #joinWithNewTicket(): Promise<void> {
    const entrance = this.#entrance;
    const joining = this.#join();
    if (this.status === "closed") return;
    const { signal } = joining.over;
    joining.ticket = "awaited";
    // The lobby may name another server.
    if (entrance.usesLobby) this.#line.close();
    try {
      const ticket = await entrance.newTicket(signal);
      if (signal.aborted) return;
      this.code = entrance.seat?.code ?? null;
      this.isPrivate = entrance.seat?.isPrivate ?? false;
      joining.ticket = "new";
      this.#restartEngine(ticket);
      this.#dialSoon();
    } catch (error) {
      if (!signal.aborted) this.#end(error as SeamlessError);
    }
  }

  #restartEngine(ticket: string): void {
    const { api, client, memory } = this.engine;
    // A new ticket is for the server that gave it, wherever the last room went.
    if (ticket && this.#entrance.movedTo) {
      this.#entrance.movedTo = "";
      this.#line.close();
    }
    const address = memory.cString(ticket);
    api.bridge_set_time(performance.now());
    api.seamless_reconnect(client, address);
    api.free(address);
    this.#line.expectAnswer();
    this.refresh();
  }

  #isIdle(now: number): boolean {
    const isHidden = typeof document === "object" && document.hidden;
    return now - this.#updatedAt > (isHidden ? idleAfterMs.hidden : idleAfterMs.visible);
  }

  #step(input: Input | number, now: number): void {
    this.engine.api.bridge_set_time(now);
    const wasClosed = this.status === "closed";
    this.step(input);
    if (this.status === "closed" && !wasClosed) this.#recover();
    if (this.status !== "connecting") this.#joining = null;
  }

  /** It has just closed. Where the player did nothing to lose the seat, it finds that or another. */
  #recover(): void {
    const { givesTickets } = this.#entrance;
    const code = this.error?.code;
    if (this.#joining) {
      if (this.#joining.ticket === "none" && givesTickets) void this.#joinWithNewTicket();
    } else if (code === "timed_out" || code === "not_acknowledging") {
      this.#join();
    } else if (code === "seat_gone") {
      if (givesTickets) void this.#joinWithNewTicket();
      else if (!this.#options.ticket) this.#join();
    }
  }

  /** All that needs no frame. */
  readonly #tend = (): void => {
    const now = performance.now();
    if (this.status !== "closed" && this.#isIdle(now)) this.#step(0, now);
    if (this.status !== "closed") this.#mindLine(now);
    if (this.status === "closed") this.#rest();
    this.#onChange?.();
  };

  #mindLine(now: number): void {
    const line = this.#line;
    const joining = this.#joining;
    const isMute = line.muteSince !== null && now - line.muteSince > muteForMs;
    if (joining && now > joining.giveUpAt) {
      this.fail(joining.failure ?? unreachable());
      this.#recover();
    } else if (joining?.ticket === "awaited") {
      // Only the lobby knows where to dial.
      if (line.transport === null && !this.#entrance.usesLobby) this.#dialWhenDue(now);
    } else if (line.transport === null) {
      this.#dialWhenDue(now);
    } else if (joining) {
      if (isMute) this.#dialWhenDue(now);
    } else if (this.status === "interrupted") {
      if (line.muteSince === null || isMute) this.#dialWhenDue(now);
    } else {
      this.#redialMs = redialMs.least;
      line.settle();
    }
  }

  #dialSoon(): void {
    this.#dialAt = 0;
    this.#redialMs = redialMs.least;
    queueMicrotask(this.#tend);
  }

  #dialWhenDue(now: number): void {
    if (this.#line.isDialling || now < this.#dialAt) return;
    // At random, so that a whole room does not come back at once.
    this.#dialAt = now + this.#redialMs * (0.5 + Math.random());
    this.#redialMs = Math.min(this.#redialMs * 2, redialMs.most);
    void this.#line.dial(this.#onChange ? this.#timeoutMs : redialTimeoutMs);
  }

  #dialFailed(error: SeamlessError): void {
    if (!this.#joining) return;
    this.#joining.failure = error;
    // A first connection fails at once. Later, the network or the server may be on its way back.
    if (this.#onChange || !error.temporary) this.#end(error);
  }

  #end(error: SeamlessError): void {
    this.fail(error);
    this.#tend();
  }

  #rest(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#joining?.over.abort();
    this.#joining = null;
    this.#line.close();
  }

  /** A page that is going for good gives up its seat. */
  readonly #onPageHide = (event: PageTransitionEvent): void => {
    if (!event.persisted) this.close();
  };
}

function connectEngine(engine: Engine, options: ConnectOptions, usesLobby: boolean): number {
  const { api, memory } = engine;
  const chosen = engine.structs.options;
  // These few bytes last as long as the engine.
  chosen.name = memory.cString(options.name ?? "");
  // The lobby's ticket says where to play.
  if (!usesLobby) {
    chosen.room = memory.cString(options.room ?? "");
    chosen.level = memory.cString(options.level ?? "");
    chosen.game = memory.cString(options.game ?? "");
  }
  chosen.spectate = options.spectate ? 1 : 0;
  chosen.connectTimeoutS = options.connectTimeoutS ?? defaultTimeoutS;
  chosen.addedRoundTripMs = options.addedRoundTripMs ?? 0;
  chosen.addedJitterMs = options.addedJitterMs ?? 0;
  chosen.addedLossPercent = options.addedLossPercent ?? 0;
  return api.seamless_connect(chosen.address);
}
