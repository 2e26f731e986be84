// The tiles and the charts. The server's counters only grow, so each rate and
// quantile here is the difference between two readings.
import { Chart, figure } from "./chart.js";
import { add, byId } from "./dom.js";
import { count, spell } from "./words.js";

/** @import {Buckets, Stats} from "./api.js" */

/** Each doubling has four buckets of one width. @param {number} boundMs a bucket's upper bound */
const bucketWidthMs = (boundMs) => 2 ** Math.floor(Math.log2(boundMs * 1000 - 0.5)) / 4000;

/**
 * The quantile of what came since `before`, interpolated within its bucket.
 * @param {Buckets} now @param {Buckets} before @param {number} share
 */
function quantile(now, before, share) {
  const earlier = new Map(before);
  const counts = now.map(([bound, total]) => total - (earlier.get(bound) ?? 0));
  let rank = share * sum(counts);
  for (const [bucket, [bound]] of now.entries()) {
    const held = counts[bucket];
    if (held > 0 && rank <= held) return bound - bucketWidthMs(bound) * (1 - rank / held);
    rank -= held;
  }
  return NaN;
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {string} title */
function tile(title) {
  const card = add(byId("tiles"), "div", "", "card");
  add(card, "span", title, "quiet");
  const value = add(card, "strong", "–");
  return (/** @type {string} */ text, alarm = false) => {
    value.textContent = text;
    card.classList.toggle("alarm", alarm);
  };
}

const tiles = {
  players: tile("Players"),
  rooms: tile("Rooms"),
  cpu: tile("CPU, of one core"),
  memory: tile("Memory"),
  roundTrip: tile("Median round trip"),
  skipped: tile("Skipped ticks"),
  refusals: tile("Refused joins"),
  drops: tile("Dropped packets"),
};
const charts = {
  load: new Chart(byId("charts"), "Shard load, %", ["mean", "most"], 100),
  lateness: new Chart(byId("charts"), "Tick lateness, ms", ["p50", "p99"], 4),
  duration: new Chart(byId("charts"), "Tick duration, ms", ["p50", "p99"], 0.2),
  traffic: new Chart(byId("charts"), "Traffic, Mbit/s", ["out", "in"], 1),
};

/** @type {Stats | undefined} */
let previous;

/** @param {Stats} now */
export function showStats(now) {
  const before = previous && previous.uptime_seconds < now.uptime_seconds ? previous : now;
  previous = now;
  /** @param {"cpu_seconds" | "bytes_in" | "bytes_out"} counter */
  const rate = (counter) =>
    (now[counter] - before[counter]) / (now.uptime_seconds - before.uptime_seconds);
  /** @param {"tick_late_buckets" | "tick_duration_buckets"} key */
  const quantiles = (key) => [0.5, 0.99].map((share) => quantile(now[key], before[key], share));
  /** @param {"drops" | "refusals"} key */
  const total = (key) => sum(Object.values(now[key])).toLocaleString("en");

  const shards = count(now.shards.length, "shard");
  byId("about").textContent =
    `${now.mode} · ${shards} · up ${spell(now.uptime_seconds)} · version ${now.version}`;

  tiles.players(now.players.toLocaleString("en"));
  tiles.rooms(now.rooms.toLocaleString("en"));
  tiles.cpu(`${figure(Math.round(rate("cpu_seconds") * 100))} %`);
  tiles.memory(`${figure(now.resident_bytes / 2 ** 20)} MiB`);
  tiles.roundTrip(`${figure(now.round_trip_p50_ms ?? NaN)} ms`);
  tiles.skipped(now.skipped_ticks.toLocaleString("en"), now.skipped_ticks > before.skipped_ticks);
  tiles.refusals(total("refusals"));
  tiles.drops(total("drops"));

  const timeS = now.uptime_seconds;
  const loads = now.shards.map(({ load }) => load * 100);
  charts.load.push(timeS, [sum(loads) / loads.length, Math.max(...loads)]);
  charts.lateness.push(timeS, quantiles("tick_late_buckets"));
  charts.duration.push(timeS, quantiles("tick_duration_buckets"));
  charts.traffic.push(timeS, [rate("bytes_out") * 8e-6, rate("bytes_in") * 8e-6]);
}
