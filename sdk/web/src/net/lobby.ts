// The web port's /v1/play and /v1/rooms.
import { SeamlessError } from "../api/errors.js";
import type { ListOptions, LobbyOptions, PublicRoom, Secret } from "../api/lobby.js";
import type { ServerInfo } from "../api/transport.js";
import { fetchJson, understood } from "./http.js";
import { serverInfoOf } from "./server-info.js";

/** A seat that the lobby holds for a short time. */
export interface Seat {
  readonly ticket: string;
  readonly code: string;
  readonly game: string;
  readonly isPrivate: boolean;
  /** In a fleet, it is not the lobby's host. */
  readonly server: ServerInfo;
  /** That server's /v1/connect. */
  readonly detailsUrl: URL;
}

interface Answer {
  ticket: string;
  code: string;
  game: string;
  private: boolean;
  connect: string;
}

/** A function that fails is taken to have asked a backend, which may soon be back. */
export async function reveal(secret: Secret, what: "ticket" | "token"): Promise<string> {
  let text;
  try {
    text = typeof secret === "function" ? await secret() : secret;
  } catch (cause) {
    throw new SeamlessError(`${what}_required`, `The game could not get a ${what}.`, true, { cause });
  }
  if (typeof text === "string" && /^[!-~]*$/.test(text.trim())) return text.trim();
  throw new SeamlessError(`${what}_invalid`, `The ${what} is damaged. Ask for a new one.`);
}

async function authorization(token: Secret = ""): Promise<Record<string, string>> {
  const text = await reveal(token, "token");
  return text ? { Authorization: `Bearer ${text}` } : {};
}

function asTexts(values?: Readonly<Record<string, unknown>>): Record<string, string> | undefined {
  return values && Object.fromEntries(Object.entries(values).map(([key, it]) => [key, String(it)]));
}

function requestOf(wish: LobbyOptions): string {
  const { name, game, level, room, spectate, code, party, rating } = wish;
  const setUp = wish.private === true ? {} : wish.private;
  return JSON.stringify({
    name,
    game,
    level,
    room,
    spectate,
    code,
    party,
    rating,
    ...(setUp && {
      private: true,
      levels: setUp.levels,
      size: setUp.size,
      options: asTexts(setUp.options),
      settings: asTexts(setUp.settings),
    }),
  });
}

export async function askForSeat(root: URL, wish: LobbyOptions, signal: AbortSignal): Promise<Seat> {
  const url = new URL("play", root);
  const headers = { "Content-Type": "application/json", ...(await authorization(wish.token)) };
  const json = await fetchJson(url, { method: "POST", headers, body: requestOf(wish), signal });
  const server = serverInfoOf(json, url);
  return understood(url, () => {
    const { ticket, code, game, private: isPrivate, connect } = json as Answer;
    if (typeof ticket !== "string") throw new TypeError("The answer has no ticket.");
    return { ticket, code, game, isPrivate, server, detailsUrl: new URL(connect, url) };
  });
}

export async function fetchRooms(root: URL, options: ListOptions): Promise<PublicRoom[]> {
  const url = new URL("rooms", root);
  if (options.game) url.searchParams.set("game", options.game);
  const headers = await authorization(options.token);
  const json = await fetchJson(url, { headers, signal: options.signal });
  return understood(url, () =>
    (json as { rooms: PublicRoom[] }).rooms.map(({ room, game, level, players, size, started }) => {
      return { room, game, level, players, size, started };
    }),
  );
}
