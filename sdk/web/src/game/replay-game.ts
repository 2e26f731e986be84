import { SeamlessError } from "../api/errors.js";
import type { Input, Replay, Status } from "../api/game.js";
import type { Engine } from "../engine/engine.js";
import { badArgument } from "./arguments.js";
import { EngineGame } from "./engine-game.js";

/** In the order of `protocol::ReplayEnding`. */
const endings = ["complete", "cutShort", "damaged"] as const;
const fastest = 64;
/** A tab that was hidden goes on from where it was. */
const longestFrameS = 0.25;

export class ReplayGame extends EngineGame implements Replay {
  readonly transport = null;
  readonly length: number;
  readonly ending: Replay["ending"];
  position = 0;
  paused = false;
  #speed = 1;
  #updatedAt = NaN;

  constructor(engine: Engine, file: Uint8Array) {
    super(engine);
    const { api, memory } = engine;
    const address = api.bridge_replay_file(file.length);
    if (address === 0 && file.length > 0) {
      throw new SeamlessError("bad_replay", "The replay is too large for a browser.");
    }
    memory.bytes.set(file, address);
    engine.client = api.bridge_replay_open();
    this.step(0);
    if (this.error) throw this.error;
    this.length = api.bridge_replay_length();
    this.ending = endings[api.bridge_replay_ending()];
  }

  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    if (typeof speed !== "number" || !(speed > 0 && speed <= fastest)) {
      throw badArgument("The speed", `above 0, and at most ${fastest}`);
    }
    this.#speed = speed;
  }

  update(input: Input | number = 0): Status {
    const { api } = this.engine;
    const now = performance.now();
    const elapsedS = Math.min((now - this.#updatedAt) / 1000, longestFrameS) || 0;
    this.#updatedAt = now;
    if (!this.paused) this.paused = api.bridge_replay_play(elapsedS * this.#speed) !== 0;
    this.#show(input);
    return this.status;
  }

  seek(position: number): void {
    const { api } = this.engine;
    if (typeof position !== "number" || Number.isNaN(position)) {
      throw badArgument("The position", "a number of seconds");
    }
    api.bridge_replay_seek(position);
    this.#show(0);
  }

  reconnect(): void {
    throw new SeamlessError("bad_argument", "A replay has no server to reconnect to.");
  }

  protected art(): null {
    return null;
  }

  #show(input: Input | number): void {
    this.step(input);
    this.position = this.engine.api.bridge_replay_position();
  }
}
