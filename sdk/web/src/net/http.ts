// Requests to a web port, and its refusals as errors.
import { type ErrorCode, SeamlessError } from "../api/errors.js";

/** From the web port's URL, which may be relative to the page's and may have a proxy's prefix. */
export function apiRoot(server: string | URL): URL {
  let url;
  try {
    if (typeof server === "string" || server instanceof URL) url = new URL(server, location.href);
  } catch {
    // It is refused below.
  }
  // Such as "example.com:7779" and "127.0.0.1:7779", which are a scheme and a relative path.
  if (!url || !/^https?:$/.test(url.protocol) || /^[^/]*:\d+(\/|$)/.test(String(server))) {
    const sentence = 'The server must be a URL, such as "http://127.0.0.1:7779".';
    throw new SeamlessError("bad_argument", sentence);
  }
  return new URL(url.pathname.replace(/\/?$/, "/v1/"), url.origin);
}

export function unreachable(cause?: unknown): SeamlessError {
  return new SeamlessError("unreachable", "The server cannot be reached.", true, { cause });
}

export async function fetchJson(url: URL, request: RequestInit): Promise<unknown> {
  let response;
  try {
    response = await fetch(url, { ...request, cache: "no-store" });
  } catch (cause) {
    throw unreachable(cause);
  }
  const body = await response.json().catch(() => null);
  if (response.ok) return body;
  throw refusalOf(response, body ?? {});
}

function refusalOf(response: Response, said: { error?: unknown; code?: unknown }): SeamlessError {
  const { status, url } = response;
  const isBusy = status === 429 || status === 503;
  if (typeof said.error === "string") {
    const code = said.code ?? (isBusy ? "server_full" : status === 403 ? "forbidden" : null);
    if (typeof code === "string") {
      const isTemporary = isBusy || code === "room_full" || code === "room_locked";
      return new SeamlessError(code as ErrorCode, said.error, isTemporary);
    }
  }
  const cause = new Error(`${url} answered ${status}`);
  // A proxy answers so for a server that is down.
  return isBusy || status >= 500 ? unreachable(cause) : notSeamless(new URL(url), cause);
}

function notSeamless(url: URL, cause: unknown): SeamlessError {
  const sentence = `${url.origin} is not the web port of a Seamless server.`;
  return new SeamlessError("protocol_error", sentence, false, { cause });
}

/** Runs `read` on an answer from `url`, which may be of any shape. */
export function understood<T>(url: URL, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw notSeamless(url, cause);
  }
}
