import { type ErrorCode, SeamlessError } from "../api/errors.js";
import type { Controls, Game, Input, Link, Status } from "../api/game.js";
import type { Level } from "../api/level.js";
import type { Notice } from "../api/notices.js";
import type { Body, FieldValue, Player, ThingClass } from "../api/things.js";
import { noBody } from "../engine/bindings.js";
import type { Engine } from "../engine/engine.js";
import { LevelReader } from "../read/level.js";
import { readNotice } from "../read/notices.js";
import { idOrNull, statuses, type Writable } from "../read/reading.js";
import { BodyReader, readClasses, readPlayers } from "../read/things.js";
import { badArgument, checkedId, checkedText, writeInput } from "./arguments.js";

const maxMessageBytes = 16 * 1024;
const none: readonly never[] = [];

/** What a game on a server and a replay share: all that is read from the engine. */
export abstract class EngineGame implements Game {
  status: Status = "connecting";
  error: SeamlessError | null = null;
  abstract readonly transport: string | null;
  readonly link: Writable<Link> = {
    roundTripMs: 0,
    jitterMs: 0,
    lossPercent: 0,
    downBytesPerS: 0,
    upBytesPerS: 0,
    interpolationDelayMs: 0,
    inputs: 0,
    inputsMissed: 0,
  };
  room = "";
  code: string | null = null;
  isPrivate = false;
  mode = "";
  readonly controls: Writable<Controls> = { buttonCount: 0, usesStick: false, usesAim: false };
  tick = 0;
  tickRate = 0;
  level: Level | null = null;
  levelProgress = 0;
  classes: readonly ThingClass[] = none;
  player: number | null = null;
  me: Body | null = null;
  players: readonly Player[] = none;

  /** Null once it is closed. */
  #engine: Engine | null;
  #levelReader: LevelReader | null = null;
  #levelAddress = 0;
  #classesAddress = 0;
  readonly #bodyReader = new BodyReader();
  readonly bodies: readonly Body[] = this.#bodyReader.bodies;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  abstract update(input?: Input | number): Status;
  abstract reconnect(secret?: string): void;
  /** The folder where the server offers this game's images. */
  protected abstract art(): string | null;

  protected get engine(): Engine {
    if (this.#engine) return this.#engine;
    throw new SeamlessError("closed", "The game has been closed.");
  }

  body(id: number): Body | null {
    return this.#bodyReader.find(this.engine, checkedId(id));
  }

  field(id: number, name: string): FieldValue | undefined {
    return this.#bodyReader.field(this.engine, checkedId(id), checkedText("A field's name", name));
  }

  carried(player: number, kind: string): number {
    const { api, client, memory } = this.engine;
    return api.seamless_carried(client, checkedId(player), memory.name(checkedText("A kind", kind)));
  }

  published(key: string): string | null {
    const { memory, structs } = this.engine;
    const address = this.#findPublished(key);
    return address === 0 ? null : memory.text(address, structs.size.value);
  }

  publishedBytes(key: string): Uint8Array | null {
    const { memory, structs } = this.engine;
    const address = this.#findPublished(key);
    return address === 0 ? null : memory.copyOut(address, structs.size.value);
  }

  nextNotice(): Notice | null {
    return readNotice(this.engine);
  }

  send(message: string | Uint8Array): boolean {
    const { api, client, memory } = this.engine;
    const bytes = typeof message === "string" ? new TextEncoder().encode(message) : message;
    if (!(bytes instanceof Uint8Array) || bytes.length > maxMessageBytes) {
      throw badArgument("A message", "a string or a Uint8Array of at most 16 KiB");
    }
    if (this.status === "closed") return false;
    const address = memory.copyIn(bytes);
    const isSent = api.seamless_send(client, address, bytes.length);
    api.free(address);
    return isSent !== 0;
  }

  watch(body: number | null): void {
    const { api, client } = this.engine;
    api.seamless_watch(client, body === null ? noBody : checkedId(body));
  }

  close(): void {
    if (!this.#engine) return;
    const { api, client } = this.#engine;
    this.#engine = this.#levelReader = null;
    if (this.status !== "closed") this.fail(new SeamlessError("left", "You left the game."));
    // An engine that has trapped is in no state to say goodbye.
    if (this.error?.code !== "internal_error") api.seamless_destroy(client);
  }

  protected fail(error: SeamlessError): void {
    this.status = "closed";
    this.error = error;
  }

  /** Runs one frame, unless it has ended. */
  protected step(input: Input | number): void {
    const { api, client, structs } = this.engine;
    writeInput(input, structs.input);
    if (this.status === "closed") return;
    try {
      api.seamless_update_input(client, structs.input.address);
      this.refresh();
    } catch (cause) {
      const sentence = "The game ran out of memory, or met a fault of its own.";
      this.fail(new SeamlessError("internal_error", sentence, false, { cause }));
    }
  }

  protected refresh(): void {
    const { engine } = this;
    this.#readState();
    this.#readLink();
    this.#readStage();
    this.#levelReader?.refresh();
    this.#bodyReader.refresh(engine, this.classes, this.level?.objects ?? none);
    this.me = this.player === null ? null : this.#bodyReader.find(engine, this.player);
    this.players = readPlayers(engine, this.players);
  }

  #readState(): void {
    const { api, client, memory } = this.engine;
    const { state } = this.engine.structs;
    api.seamless_get_state(client, state.address);
    this.status = statuses[state.status];
    this.error = null;
    if (this.status === "closed") {
      const code = memory.text(state.errorCode) as ErrorCode;
      this.error = new SeamlessError(code, memory.text(state.errorText), state.errorIsTemporary !== 0);
    }
    this.player = idOrNull(state.player);
    this.room = memory.text(state.room);
    this.mode = memory.text(state.mode);
    this.levelProgress = state.levelProgress;
    this.tick = state.tick;
    this.tickRate = state.tickRate;
    this.controls.buttonCount = state.buttonCount;
    this.controls.usesStick = state.usesStick !== 0;
    this.controls.usesAim = state.usesAim !== 0;
  }

  #readLink(): void {
    const { api, client } = this.engine;
    const now = this.engine.structs.link;
    if (!api.seamless_get_link(client, now.address)) return;
    const { link } = this;
    link.roundTripMs = now.roundTripMs;
    link.jitterMs = now.jitterMs;
    link.lossPercent = now.lossPercent;
    link.downBytesPerS = now.downBytesPerS;
    link.upBytesPerS = now.upBytesPerS;
    link.interpolationDelayMs = now.interpolationDelayMs;
    link.inputs = now.inputs;
    link.inputsMissed = now.inputsMissed;
  }

  #readStage(): void {
    const { engine } = this;
    const level = engine.api.bridge_level(engine.client);
    const classes = engine.api.bridge_classes(engine.client);
    if (level === this.#levelAddress && classes === this.#classesAddress) return;
    if (level !== this.#levelAddress) {
      this.#levelReader = level === 0 ? null : new LevelReader(engine, this.art());
      this.level = this.#levelReader?.level ?? null;
    }
    this.classes = readClasses(engine);
    this.#levelAddress = level;
    this.#classesAddress = classes;
  }

  #findPublished(key: string): number {
    const { api, client, memory, structs } = this.engine;
    const name = memory.name(checkedText("A key", key));
    return api.seamless_published(client, name, structs.size.address);
  }
}
