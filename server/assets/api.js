// The admin API, as far as the dashboard uses it. openapi.yaml has the rest.

/**
 * @typedef {[number, number]} Pair
 * @typedef {Pair[]} Buckets upper bounds in milliseconds, and counts
 * @typedef {{
 *   version: string, mode: string, state: string, uptime_seconds: number, cpu_seconds: number,
 *   resident_bytes: number, rooms: number, players: number, skipped_ticks: number,
 *   bytes_in: number, bytes_out: number, drops: Record<string, number>,
 *   refusals: Record<string, number>, shards: {load: number}[], tick_late_buckets: Buckets,
 *   tick_duration_buckets: Buckets, round_trip_p50_ms?: number, drain_timeout_seconds: number,
 *   drain_seconds_left?: number, drained: boolean, room_failures: RoomFailure[],
 *   load_errors: string[]}} Stats
 * @typedef {{room: string, level: string, cause: string, detail: string,
 *   seconds_ago: number}} RoomFailure
 * @typedef {{uid: string, name: string, level: string, shard: number, players: number,
 *   spectators: number, capacity: number, load: number, tick_ms: number, speed: number,
 *   slow: boolean}} RoomSummary
 * @typedef {{uid: string, name: string, account: string, room_uid: string}} Player
 * @typedef {{id: number, uid: string, name: string, address: string, transport: string,
 *   away: boolean,
 *   round_trip_ms: number, loss: number, snapshots_per_s: number, late_inputs: number}} Seat
 * @typedef {{id: number, generation: number, kind: string, shape: string, outline?: Pair[],
 *   position: Pair, size: Pair, angle: number, warps: number}} Body
 * @typedef {{role: string, ends: Pair[]}} Joint
 * @typedef {RoomSummary & {tick: number, level_hash: string, seats: Seat[], bodies: Body[],
 *   platform_offsets: Pair[], platform_angles: number[], hazard_offsets: Pair[],
 *   hazard_angles: number[], inactive_devices: number[], joints: Joint[]}} Room
 * @typedef {{role: string, points: Pair[]}} Shape
 * @typedef {{hash: string, size: Pair, shapes: Shape[], platforms: Shape[][],
 *   platform_pivots: Pair[], hazards: Shape[][], hazard_pivots: Pair[], devices: Shape[][]}} Level
 * @typedef {{ended_at: string, room: string, level: string, summary: string}} Result
 */

const TOKEN_KEY = "seamless-admin-token";
const TIMEOUT_MS = 5000;

class ApiError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error @param {number} status */
export const hasStatus = (error, status) => error instanceof ApiError && error.status === status;

/** Kept only as long as the tab. @param {string} token */
export const setToken = (token) => sessionStorage.setItem(TOKEN_KEY, token.trim());
export const hasToken = () => sessionStorage.getItem(TOKEN_KEY) !== null;

/** @param {string} method @param {string[]} path the segments after /v1 */
export async function call(method, ...path) {
  const token = sessionStorage.getItem(TOKEN_KEY);
  const response = await fetch(`v1/${path.map(encodeURIComponent).join("/")}`, {
    method,
    headers: { "Seamless-Watching": "1", ...(token && { Authorization: `Bearer ${token}` }) },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const body = await response.json();
  if (!response.ok) throw new ApiError(response.status, body.error);
  return body;
}
