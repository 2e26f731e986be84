// The C API's handles exist at once, and are polled. These stand round the npm package's promises.
import { connect, listRooms, SeamlessError } from "seamless-client";
import type { Device, Game, PublicRoom, Standing, Status } from "seamless-client";

import { connectOptions, type Options } from "./options.js";

const defaultTimeoutS = 10;
const changingKeys = ["active", "changesAt", "changedAt", "by"] as const;

function errorOf(cause: unknown): SeamlessError {
  if (!(cause instanceof SeamlessError)) return new SeamlessError("internal_error", String(cause));
  // The address is an argument there, and an option here.
  return cause.code === "bad_argument" ? new SeamlessError("bad_option", cause.message) : cause;
}

export class Client {
  /** Null until there is a first picture. The next three stand for it until then. */
  game: Game | null = null;
  status: Status = "connecting";
  levelProgress = 0;
  error: SeamlessError | null = null;
  /** Of the last result. */
  standings: readonly Standing[] = [];
  private attempt = new AbortController();
  private watched: number | null = null;
  private readonly devicesAsTold: Device[] = [];

  constructor(
    private readonly options: Options,
    private readonly wasmUrl: string,
  ) {
    void this.join();
  }

  reconnect(secret: string): void {
    if (this.game) return this.game.reconnect(secret || undefined);
    if (secret) this.options[this.options.lobby === undefined ? "ticket" : "token"] = secret;
    this.attempt.abort();
    this.attempt = new AbortController();
    void this.join();
  }

  watch(body: number | null): void {
    this.watched = body;
    this.game?.watch(body);
  }

  /** The indices of those that differ from when it was last asked. */
  changedDevices(): number[] {
    const changed = (this.game?.level?.devices ?? []).filter((device) => {
      const told: Device | undefined = this.devicesAsTold[device.index];
      return changingKeys.some((key) => told?.[key] !== device[key]);
    });
    for (const device of changed) this.devicesAsTold[device.index] = { ...device };
    return changed.map(({ index }) => index);
  }

  close(): void {
    if (this.game) this.game.close();
    else this.attempt.abort();
  }

  private async join(): Promise<void> {
    const { options, wasmUrl } = this;
    const { signal } = this.attempt;
    this.status = "connecting";
    this.error = null;
    try {
      const game = await connect(options.lobby ?? options.server ?? "", {
        ...connectOptions(options),
        wasmUrl,
        signal,
        onProgress: (status, levelProgress) => Object.assign(this, { status, levelProgress }),
      });
      if (signal.aborted) return game.close();
      this.game = game;
      this.watch(this.watched);
    } catch (cause) {
      if (signal.aborted) return;
      this.status = "closed";
      this.error = errorOf(cause);
    }
  }
}

export class RoomList {
  isDone = false;
  rooms: readonly PublicRoom[] = [];
  error: SeamlessError | null = null;

  constructor(options: Options) {
    void this.ask(options);
  }

  private async ask(options: Options): Promise<void> {
    const { game, token } = connectOptions(options);
    try {
      const signal = AbortSignal.timeout((options.connect_timeout_s || defaultTimeoutS) * 1000);
      this.rooms = await listRooms(options.lobby ?? "", { game, token, signal });
    } catch (cause) {
      this.error = errorOf(cause);
    }
    this.isDone = true;
  }
}
