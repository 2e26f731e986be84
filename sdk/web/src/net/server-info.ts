// The web port's /v1/connect.
import type { ServerInfo } from "../api/transport.js";
import { understood } from "./http.js";

interface Details {
  websocket: string | null;
  webtransport: { url: string; certificate_hashes: string[] } | null;
  needs_ticket: boolean;
  guests: boolean;
  games: { name: string; levels: string[]; room_size: number; options?: string[]; art: string | null }[];
}

/** `url` is where the JSON came from. */
export function serverInfoOf(json: unknown, url: URL): ServerInfo {
  return understood(url, () => {
    const { websocket, webtransport, needs_ticket: needsTicket, guests, games } = json as Details;
    return {
      needsTicket,
      guests,
      games: games.map(({ name, levels, room_size: roomSize, options = [], art }) => ({
        name,
        levels,
        roomSize,
        options,
        art: art ? new URL(art, url).href : null,
      })),
      webSocket: websocket && new URL(websocket, url).href.replace(/^http/, "ws"),
      webTransport: webtransport && {
        url: new URL(webtransport.url, url).href,
        certificateHashes: [...webtransport.certificate_hashes],
      },
    };
  });
}
