import { SeamlessError } from "../api/errors.js";
import type { Channel, ServerInfo, Transport } from "../api/transport.js";
import { unreachable } from "./http.js";

/** A blocked UDP port gives no answer at all, so the next transport starts after this long. */
const headStartMs = 500;

/** One attempt with one transport, and then its connection. */
class Connection {
  readonly hangUp = new AbortController();
  channel: Channel | null = null;

  constructor(
    readonly transport: Transport,
    /** Its place in its dial. Lower is better. */
    readonly rank: number,
  ) {}
}

export interface LineListener {
  /** Asks the server for its details. */
  ask(signal: AbortSignal): Promise<ServerInfo>;
  receive(datagram: Uint8Array): void;
  /** A dial has ended without a connection. */
  failed(error: SeamlessError): void;
  /** It has opened or lost a connection. */
  changed(): void;
}

/** The way to one server: a connection at a time, over whichever transport works. */
export class Line {
  private current: Connection | null = null;
  /** A better one of the same dial, which opened late. */
  private better: Connection | null = null;
  /** Since when an answer has been due on the connection, if one is. */
  muteSince: number | null = null;
  /** Aborts the attempts that have yet to open. */
  private dialling: AbortController | null = null;
  /** False once one of those attempts has won. */
  isDialling = false;

  constructor(
    private transports: readonly Transport[],
    private readonly listener: LineListener,
  ) {}

  get transport(): string | null {
    return this.current?.transport.name ?? null;
  }

  expectAnswer(): void {
    this.muteSince = this.current ? performance.now() : null;
  }

  send(datagram: Uint8Array<ArrayBuffer>): void {
    const { current } = this;
    try {
      current?.channel?.send(datagram);
    } catch {
      // The engine is in mid-frame, and must be let finish.
      if (current) queueMicrotask(this.drop.bind(this, current));
    }
  }

  /** Opens another connection. The old one serves until then, in case it comes back to life. */
  async dial(timeoutMs: number): Promise<void> {
    this.stopDialling();
    const dialling = (this.dialling = new AbortController());
    const { signal } = dialling;
    this.isDialling = true;
    // A transport that opens and carries nothing must not keep the others from their turn.
    const mute = this.muteSince === null ? null : this.current?.transport;
    if (mute) this.transports = [...this.transports.filter((each) => each !== mute), mute];

    let asked: Promise<ServerInfo> | undefined;
    const server = () => (asked ??= this.listener.ask(signal));
    const isOver = () => signal.aborted || !this.isDialling;
    const fail = (error: unknown) => {
      if (isOver()) return dialling.abort();
      this.stopDialling();
      this.listener.failed(error instanceof SeamlessError ? error : unreachable(error));
    };
    const timeout = setTimeout(() => fail(new Error("No connection opened in time.")), timeoutMs);
    signal.addEventListener("abort", () => clearTimeout(timeout));

    const attempts: Promise<unknown>[] = [];
    for (const transport of this.transports) {
      if (isOver()) break;
      const attempt = this.attempt(new Connection(transport, attempts.length), server, signal);
      attempts.push(attempt);
      await asked?.catch(() => {});
      await Promise.race([attempt, new Promise((resolve) => setTimeout(resolve, headStartMs))]);
    }
    const errors = await Promise.all(attempts);
    // That a transport is missing says less than why the other one failed.
    const isTelling = (error: unknown) => !(error instanceof SeamlessError && error.code === "unsupported");
    fail(errors.find(isTelling) ?? errors[0]);
  }

  private stopDialling(): void {
    this.dialling?.abort();
    this.dialling = null;
    this.isDialling = false;
  }

  /** For a session that is running well. Unlike a handshake, it can move to a better connection. */
  settle(): void {
    if (this.isDialling) this.stopDialling();
    if (this.better) this.use(this.better);
  }

  close(): void {
    this.stopDialling();
    this.use(null);
  }

  /** Resolves to why it failed, if it did. */
  private async attempt(
    connection: Connection,
    server: () => Promise<ServerInfo>,
    dialling: AbortSignal,
  ): Promise<unknown> {
    const { signal } = connection.hangUp;
    dialling.addEventListener("abort", () => connection.channel ?? connection.hangUp.abort());
    try {
      connection.channel = await connection.transport.open({
        server,
        signal,
        receive: (datagram) => {
          if (signal.aborted) return;
          if (connection === this.current) this.muteSince = null;
          this.listener.receive(datagram);
        },
        lost: () => queueMicrotask(() => this.drop(connection)),
      });
      signal.throwIfAborted();
    } catch (error) {
      connection.hangUp.abort();
      return error;
    }
    if (this.isDialling) {
      this.isDialling = false;
      this.use(connection);
      this.listener.changed();
    } else if (connection.rank < ((this.better ?? this.current)?.rank ?? 0)) {
      this.better?.hangUp.abort();
      this.better = connection;
    } else {
      connection.hangUp.abort();
    }
    return undefined;
  }

  private use(connection: Connection | null): void {
    this.current?.hangUp.abort();
    if (this.better !== connection) this.better?.hangUp.abort();
    this.current = connection;
    this.better = null;
    this.expectAnswer();
  }

  private drop(connection: Connection): void {
    connection.hangUp.abort();
    if (connection === this.better) this.better = null;
    if (connection !== this.current) return;
    this.use(null);
    this.listener.changed();
  }
}
