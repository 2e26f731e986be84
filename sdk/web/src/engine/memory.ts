// The engine's memory, read without making garbage.

/** Each cache of strings starts again from nothing when it has so many. */
const maxCached = 4096;

const encoder = new TextEncoder();
// A name that starts with a byte order mark keeps it.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export interface Allocator {
  readonly memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(address: number): void;
}

/** One C struct at a fixed address, which every call of its kind fills in. */
export class Struct {
  constructor(
    readonly address: number,
    public view: DataView,
  ) {}
}

interface StructClass<S> {
  readonly size: number;
  new (address: number, view: DataView): S;
}

export class Memory {
  bytes: Uint8Array<ArrayBuffer>;
  view: DataView;
  private readonly structs: [Struct, number][] = [];
  private readonly texts = new Map<number, { bytes: Uint8Array; text: string }>();
  private readonly names = new Map<string, number>();

  constructor(private readonly allocator: Allocator) {
    this.bytes = new Uint8Array(allocator.memory.buffer);
    this.view = new DataView(allocator.memory.buffer);
  }

  /** Growing the memory empties every view of it. */
  grown(): void {
    const { buffer } = this.allocator.memory;
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
    for (const [struct, size] of this.structs) {
      struct.view = new DataView(buffer, struct.address, size);
    }
  }

  /** All zeros but for its `struct_size`. */
  struct<S extends Struct>(type: StructClass<S>): S {
    const address = this.copyIn(new Uint8Array(type.size));
    const struct = new type(address, new DataView(this.bytes.buffer, address, type.size));
    struct.view.setUint32(0, type.size, true);
    this.structs.push([struct, type.size]);
    return struct;
  }

  copyOut(address: number, size: number): Uint8Array<ArrayBuffer> {
    return this.bytes.slice(address, address + size);
  }

  /** The same bytes give the same string, without decoding them again. */
  text(address: number, size = this.bytes.indexOf(0, address) - address): string {
    const { bytes } = this;
    // It keeps to 30 bits, beyond which a number is an object of its own.
    let hash = 0;
    for (let at = 0; at < size; at++) hash = (Math.imul(hash, 131) + bytes[address + at]) & 0x3fffffff;
    const known = this.texts.get(hash);
    if (known?.bytes.length === size) {
      let same = 0;
      while (same < size && known.bytes[same] === bytes[address + same]) same++;
      if (same === size) return known.text;
    }
    if (this.texts.size === maxCached) this.texts.clear();
    const copy = this.copyOut(address, size);
    const text = decoder.decode(copy);
    this.texts.set(hash, { bytes: copy, text });
    return text;
  }

  /** A C string that lasts until the next call, and is encoded only the first time. */
  name(text: string): number {
    let address = this.names.get(text);
    if (address !== undefined) return address;
    if (this.names.size === maxCached) {
      for (const old of this.names.values()) this.allocator.free(old);
      this.names.clear();
    }
    address = this.cString(text);
    this.names.set(text, address);
    return address;
  }

  /** The caller frees it. */
  cString(text: string): number {
    return this.copyIn(encoder.encode(text + "\0"));
  }

  /** The caller frees it. */
  copyIn(bytes: Uint8Array): number {
    const address = this.allocator.malloc(bytes.length);
    if (address === 0) throw new RangeError("The engine is out of memory.");
    this.bytes.set(bytes, address);
    return address;
  }
}
