import { SeamlessError } from "../api/errors.js";
import type { Transport } from "../api/transport.js";

/** Beyond this, datagrams are dropped: what was reliable is sent again, and the rest is stale. */
const maxQueuedBytes = 16 * 1024;

export const webSocket: Transport = {
  name: "websocket",

  async open(call) {
    const { webSocket: url } = await call.server();
    if (!url) throw new SeamlessError("unsupported", "This is a lobby, with no rooms of its own.");
    call.signal.throwIfAborted();
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    call.signal.addEventListener("abort", () => socket.close());
    await new Promise((resolve, reject) => {
      socket.onopen = resolve;
      socket.onclose = () => reject(new Error(`No WebSocket to ${url} would open.`));
    });
    socket.onclose = () => call.lost();
    socket.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer) call.receive(new Uint8Array(data));
    };
    return {
      send(datagram) {
        const isOpen = socket.readyState === WebSocket.OPEN;
        if (isOpen && socket.bufferedAmount < maxQueuedBytes) socket.send(datagram);
      },
    };
  },
};
