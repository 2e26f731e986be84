// seamless_options as the npm package's options.
import type { ConnectOptions, RoomSetUp } from "seamless-client";

// Reads seamless_options. What is left out, empty or zero takes its default.
export interface Options {
  server?: string;
  ticket?: string;
  lobby?: string;
  token?: string;
  name?: string;
  game?: string;
  room?: string;
  level?: string;
  code?: string;
  rating?: number;
  party?: number;
  spectate?: number;
  private_room?: number;
  room_size?: number;
  room_levels?: string;
  room_options?: string;
  room_settings?: string;
  /** A browser has its own place for levels, so this only turns that on. */
  cache_folder?: string;
  connect_timeout_s?: number;
  added_round_trip_ms?: number;
  added_jitter_ms?: number;
  added_loss_percent?: number;
}

const linesOf = (text?: string): string[] | undefined => (text ? text.split("\n") : undefined);

function entriesOf(text?: string): Record<string, string> | undefined {
  const pairs = linesOf(text)?.map((line) => line.split(/=(.*)/s, 2));
  return pairs && Object.fromEntries(pairs);
}

const setUpOf = (given: Options): RoomSetUp => ({
  size: given.room_size || undefined,
  levels: linesOf(given.room_levels),
  options: entriesOf(given.room_options),
  settings: entriesOf(given.room_settings),
});

export const connectOptions = (given: Options): ConnectOptions => ({
  lobby: given.lobby !== undefined,
  ticket: given.ticket || undefined,
  token: given.token || undefined,
  name: given.name || undefined,
  game: given.game || undefined,
  room: given.room || undefined,
  level: given.level || undefined,
  code: given.code || undefined,
  rating: given.rating || undefined,
  party: given.party || undefined,
  spectate: Boolean(given.spectate),
  private: given.private_room ? setUpOf(given) : undefined,
  cache: Boolean(given.cache_folder),
  connectTimeoutS: given.connect_timeout_s || undefined,
  addedRoundTripMs: given.added_round_trip_ms,
  addedJitterMs: given.added_jitter_ms,
  addedLossPercent: given.added_loss_percent,
});
