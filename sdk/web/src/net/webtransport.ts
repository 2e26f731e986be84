import { SeamlessError } from "../api/errors.js";
import type { Call, Transport } from "../api/transport.js";

/** Beyond this, datagrams are dropped. With the default of 1, a slow page falls ever more behind. */
const maxQueued = 32;
/** A level comes in bursts. Browsers keep as few as one by default, and drop the oldest. */
const maxUnread = 256;
/** Closing drops what is unsent, and the last datagrams give up the seat. */
const lingerMs = 100;

/** Safari has only the newer way to write, and Chromium only the older. */
type Datagrams = WebTransportDatagramDuplexStream & { createWritable?(): WritableStream };

export const webTransport: Transport = {
  name: "webtransport",

  async open(call) {
    if (typeof WebTransport === "undefined") {
      throw new SeamlessError("unsupported", "This browser has no WebTransport, or the page is not secure.");
    }
    const offer = (await call.server()).webTransport;
    if (!offer) throw new SeamlessError("unsupported", "This server does not offer WebTransport.");
    call.signal.throwIfAborted();
    const serverCertificateHashes = offer.certificateHashes.map((hash) => ({
      algorithm: "sha-256",
      value: Uint8Array.from(hash.match(/../g) ?? [], (digits) => parseInt(digits, 16)),
    }));
    const session = new WebTransport(offer.url, {
      congestionControl: "low-latency",
      ...(serverCertificateHashes.length > 0 && { serverCertificateHashes }),
    });
    const lost = () => call.lost();
    session.closed.then(lost, lost);
    call.signal.addEventListener("abort", () => setTimeout(() => session.close(), lingerMs));
    await session.ready;

    const datagrams: Datagrams = session.datagrams;
    // Each limit has an older name and a newer one.
    Object.assign(datagrams, {
      incomingHighWaterMark: maxUnread,
      incomingMaxBufferedDatagrams: maxUnread,
      outgoingHighWaterMark: maxQueued,
      outgoingMaxBufferedDatagrams: maxQueued,
    });
    const writer = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
    readAll(datagrams.readable.getReader(), call).then(lost, lost);
    // Browsers differ in what the writer's own count follows.
    let unsent = 0;
    const sent = () => unsent--;
    return {
      send(datagram) {
        // The stream may read the bytes later, so it gets a copy.
        if (unsent < maxQueued) {
          unsent++;
          writer.write(datagram.slice()).then(sent, lost);
        }
      },
    };
  },
};

async function readAll(reader: ReadableStreamDefaultReader<Uint8Array>, call: Call): Promise<void> {
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    call.receive(next.value);
  }
}
