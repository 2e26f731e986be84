// What the page's address asks for. docs/play.md lists it.
import type { ConnectOptions } from "seamless-client";

/** The page's own folder, so that a proxy may add a prefix. */
export const server = new URL(".", location.href);

export function inQuery(name: string): string | undefined {
  return new URLSearchParams(location.search).get(name) || undefined;
}

/** These go in the fragment, which a browser sends to no server and no log. */
export function secretsInAddress(): { ticket?: string; token?: string } {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return { ticket: fragment.get("ticket") || undefined, token: fragment.get("token") || undefined };
}

/** What holds for every room that this visit enters. */
export function optionsInAddress(): ConnectOptions {
  const transport = inQuery("transport");
  return {
    ...secretsInAddress(),
    transport: transport === "websocket" || transport === "webtransport" ? transport : undefined,
    addedRoundTripMs: Number(inQuery("rtt") ?? 0),
    addedJitterMs: Number(inQuery("jitter") ?? 0),
    addedLossPercent: Number(inQuery("loss") ?? 0),
  };
}

/** For a friend. It has none of this player's own options or secrets. */
export function linkTo(code: string): string {
  return new URL(`?${new URLSearchParams({ code })}`, location.href).href;
}

/** With a code, loading the page again leads back to that room. */
export function keepInAddress(code: string | null): void {
  const address = new URL(location.href);
  if (code === null) address.searchParams.delete("code");
  else address.searchParams.set("code", code);
  history.replaceState(null, "", address);
}
