// The admin API, as far as the dashboard uses it. openapi.yaml has the rest.

/**
 * @typedef {[number, number]} Pair
 * @typedef {Pair[]} Buckets upper bounds in milliseconds, and counts
 * @typedef {{
 *   version: string, mode: string, state: string, uptime_seconds: number, cpu_seconds: number,
 *   resident_bytes: number, rooms: number, players: number, skipped_ticks: number,
 *   bytes_in: number, bytes_out: number, drops: Record<string, number>,
 *   refusals: Record<string, number>, shards: {load: number}[], tick_late_buckets: Buckets,
 *   tick_duration_buckets: Buckets, round_trip_buckets: Buckets}} Stats
 * @typedef {{name: string, level: string, shard: number, players: number, spectators: number,
 *   capacity: number}} RoomSummary
 * @typedef {{id: number, name: string, address: string, away: boolean, round_trip_ms: number,
 *   loss: number, snapshots_per_s: number, late_inputs: number}} Seat
 * @typedef {{id: number, kind: string, position: Pair, size: Pair, angle: number,
 *   warps: number}} Body
 * @typedef {RoomSummary & {tick: number, level_hash: string, seats: Seat[], bodies: Body[],
 *   platform_offsets: Pair[]}} Room
 * @typedef {{role: string, points: Pair[]}} Shape
 * @typedef {{hash: string, size: Pair, shapes: Shape[], platforms: Shape[][]}} Level
 * @typedef {{ended_at: string, room: string, level: string, summary: string}} Result
 */

const TOKEN_KEY = "seamless-admin-token";
const TIMEOUT_MS = 5000;

export class ApiError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Kept only as long as the tab. @param {string} token */
export const setToken = (token) => sessionStorage.setItem(TOKEN_KEY, token);
export const hasToken = () => sessionStorage.getItem(TOKEN_KEY) !== null;

/** @param {string} method @param {(string | number)[]} path the segments after /v1 */
export async function call(method, ...path) {
  const token = sessionStorage.getItem(TOKEN_KEY);
  const response = await fetch(`v1/${path.map(encodeURIComponent).join("/")}`, {
    method,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const body = await response.json();
  if (!response.ok) throw new ApiError(response.status, body.error);
  return body;
}
