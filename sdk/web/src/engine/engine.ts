// Loads seamless.wasm. Each game has an instance of its own, so closing it frees everything.
import { SeamlessError } from "../api/errors.js";
import * as c from "./bindings.js";
import { type Allocator, Memory, Struct } from "./memory.js";

/** What sdk/web/bridge exports, beside the C API. */
interface Bridge {
  _initialize(): void;
  bridge_set_time(milliseconds: number): void;
  bridge_arrive(size: number): number;
  bridge_outbox(): number;
  bridge_level(client: number): number;
  bridge_classes(client: number): number;
  bridge_replay_file(size: number): number;
  bridge_replay_open(): number;
  bridge_replay_length(): number;
  bridge_replay_position(): number;
  bridge_replay_seek(position: number): void;
  bridge_replay_play(seconds: number): number;
  bridge_replay_ending(): number;
}

/** What an engine that plays on a server needs of the page. */
export interface Host {
  mayJoin(): boolean;
  move(web: string): void;
  send(datagram: Uint8Array<ArrayBuffer>): void;
  loadLevel(hash: Uint8Array): Uint8Array | undefined;
  storeLevel(hash: Uint8Array, level: Uint8Array): void;
}

const hashBytes = 32;
const wasiNotSupported = 58;
const modules = new Map<string, Promise<WebAssembly.Module>>();

export class Engine {
  readonly api: c.CApi & Bridge & Allocator;
  readonly memory: Memory;
  readonly structs: ReturnType<typeof makeStructs>;
  /** The `seamless_client`. */
  client = 0;
  host: Host | null = null;
  /** Views of the outbox, by their length. */
  private outgoing = new Map<number, Uint8Array<ArrayBuffer>>();

  static async load(wasmUrl?: string | URL): Promise<Engine> {
    // Bundlers look for just this form, and ship the file.
    const url = String(wasmUrl ?? new URL("./seamless.wasm", import.meta.url));
    const compiling = modules.get(url) ?? compile(url);
    modules.set(url, compiling);
    compiling.catch(() => modules.delete(url));
    const module = await compiling;
    const engine: Engine = new Engine(await WebAssembly.instantiate(module, importsOf(() => engine)));
    engine.api._initialize();
    return engine;
  }

  private constructor(instance: WebAssembly.Instance) {
    this.api = instance.exports as unknown as typeof this.api;
    this.memory = new Memory(this.api);
    this.structs = makeStructs(this.memory);
  }

  /** Keeps a datagram for the next update. */
  receive(datagram: Uint8Array): void {
    const address = this.api.bridge_arrive(datagram.length);
    if (address !== 0) this.memory.bytes.set(datagram, address);
  }

  outbox(size: number): Uint8Array<ArrayBuffer> {
    let view = this.outgoing.get(size);
    // A view is empty once the memory has grown.
    if (view?.length !== size) {
      view = new Uint8Array(this.memory.bytes.buffer, this.api.bridge_outbox(), size);
      this.outgoing.set(size, view);
    }
    return view;
  }
}

async function compile(url: string): Promise<WebAssembly.Module> {
  let bytes;
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    // Compiling as it streams would need a content type that many hosts do not give.
    bytes = await response.arrayBuffer();
  } catch (cause) {
    throw new SeamlessError("unreachable", `The game could not fetch ${url}.`, true, { cause });
  }
  if (new TextDecoder().decode(bytes.slice(0, 4)) !== "\0asm") {
    throw new SeamlessError("bad_option", `${url} is not seamless.wasm. Set the option wasmUrl.`);
  }
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    const sentence = "This browser is too old for the game, or the page forbids WebAssembly.";
    throw new SeamlessError("unsupported", sentence, false, { cause });
  }
}

/** The first are those of bridge/page.hpp. The C library names files too, and opens none. */
function importsOf(engine: () => Engine): WebAssembly.Imports {
  const hashAt = (address: number) => engine().memory.copyOut(address, hashBytes);
  const words = () => engine().memory.view;
  const refuse = () => wasiNotSupported;
  return {
    page: {
      fillRandom(address: number, size: number) {
        crypto.getRandomValues(engine().memory.bytes.subarray(address, address + size));
      },
      mayJoin: () => engine().host?.mayJoin(),
      move: (web: number) => engine().host?.move(engine().memory.text(web)),
      send: (size: number) => engine().host?.send(engine().outbox(size)),
      loadLevel(hash: number, address: number, capacity: number) {
        const level = engine().host?.loadLevel(hashAt(hash));
        if (level && level.length <= capacity) engine().memory.bytes.set(level, address);
        return level?.length ?? 0;
      },
      storeLevel(hash: number, address: number, size: number) {
        engine().host?.storeLevel(hashAt(hash), engine().memory.copyOut(address, size));
      },
    },
    env: {
      emscripten_notify_memory_growth: () => engine().memory.grown(),
      __syscall_dup3: () => -wasiNotSupported,
    },
    wasi_snapshot_preview1: {
      environ_sizes_get(count: number, size: number) {
        words().setUint32(count, 0);
        words().setUint32(size, 0);
        return 0;
      },
      environ_get: () => 0,
      fd_close: refuse,
      fd_read: refuse,
      fd_seek: refuse,
      fd_write: refuse,
    },
  };
}

function makeStructs(memory: Memory) {
  return {
    options: memory.struct(c.OptionsStruct),
    input: memory.struct(c.InputStruct),
    state: memory.struct(c.StateStruct),
    link: memory.struct(c.LinkStruct),
    body: memory.struct(c.BodyStruct),
    class: memory.struct(c.ClassStruct),
    field: memory.struct(c.FieldStruct),
    value: memory.struct(c.ValueStruct),
    shape: memory.struct(c.ShapeStruct),
    device: memory.struct(c.DeviceStruct),
    joint: memory.struct(c.JointStruct),
    object: memory.struct(c.ObjectStruct),
    point: memory.struct(c.PointStruct),
    tileset: memory.struct(c.TilesetStruct),
    tileLayer: memory.struct(c.TileLayerStruct),
    tile: memory.struct(c.TileStruct),
    player: memory.struct(c.PlayerStruct),
    notice: memory.struct(c.NoticeStruct),
    size: memory.struct(SizeStruct),
  };
}

/** For a function that gives a `size_t` through a pointer. */
class SizeStruct extends Struct {
  static readonly size = 4;
  get value() {
    return this.view.getUint32(0, true);
  }
}
