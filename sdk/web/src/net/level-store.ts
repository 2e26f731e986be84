// Levels between visits, in IndexedDB. The engine checks each against its hash. Where storage is
// denied, as it may be in another site's iframe, that only costs downloads.

/** Beyond either, the levels that were used longest ago go. */
const maxLevels = 64;
const maxBytes = 16 * 1024 * 1024;
const longestWaitMs = 500;
const table = "levels";

interface Kept {
  hash: string;
  bytes: Uint8Array;
  usedAt: number;
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function inTable(mode: IDBTransactionMode, work: (levels: IDBObjectStore) => Promise<void>) {
  try {
    const opening = indexedDB.open("seamless", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(table, { keyPath: "hash" });
    const database = await resultOf(opening);
    const transaction = database.transaction(table, mode);
    // It stays open until the transaction ends.
    database.close();
    await work(transaction.objectStore(table));
  } catch {
    // Denied, or full.
  }
}

function keep(level: Kept): Promise<void> {
  return inTable("readwrite", async (levels) => {
    levels.put(level);
    const all: Kept[] = await resultOf(levels.getAll());
    let bytes = 0;
    all.sort((one, other) => other.usedAt - one.usedAt);
    for (const [index, each] of all.entries()) {
      bytes += each.bytes.length;
      if (index >= maxLevels || bytes > maxBytes) levels.delete(each.hash);
    }
  });
}

function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class LevelStore {
  private readonly known = new Map<string, Uint8Array>();
  /** Each is marked as used only once a visit. */
  private readonly used = new Set<string>();

  /** The engine cannot wait for storage, so all is read beforehand. */
  static async open(): Promise<LevelStore> {
    const store = new LevelStore();
    const reading = inTable("readonly", async (levels) => {
      for (const { hash, bytes } of await resultOf<Kept[]>(levels.getAll())) {
        if (bytes instanceof Uint8Array) store.known.set(hash, bytes);
      }
    });
    await Promise.race([reading, new Promise((resolve) => setTimeout(resolve, longestWaitMs))]);
    return store;
  }

  load(hash: Uint8Array): Uint8Array | undefined {
    const key = hex(hash);
    const bytes = this.known.get(key);
    if (bytes && !this.used.has(key)) this.store(hash, bytes);
    this.used.add(key);
    return bytes;
  }

  store(hash: Uint8Array, bytes: Uint8Array): void {
    if (bytes.length <= maxBytes) void keep({ hash: hex(hash), bytes, usedAt: Date.now() });
  }
}
