// What the page's address asks for, besides a room. docs/play.md lists it.
import type { ConnectOptions } from "../seamless.js";

/** The page's own folder, so that a proxy may add a prefix. */
export const server = new URL(".", location.href);

/** It is in the fragment, which a browser sends to no server and no log. */
export function ticketInAddress(): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get("ticket") || undefined;
}

export function optionsInAddress(): ConnectOptions {
  const query = new URLSearchParams(location.search);
  const transport = query.get("transport");
  return {
    ticket: ticketInAddress(),
    level: query.get("level") ?? undefined,
    spectate: query.has("spectate"),
    transport: transport === "websocket" || transport === "webtransport" ? transport : undefined,
    addedRoundTripMs: Number(query.get("rtt")),
    addedJitterMs: Number(query.get("jitter")),
    addedLossPercent: Number(query.get("loss")),
  };
}

/** Forgets all but the ticket. */
export function clearAddress(): void {
  history.replaceState(null, "", location.pathname + location.hash);
}
