import { ApiError, call, hasToken, setToken } from "./api.js";
import { byId, fillTable, onChoose } from "./dom.js";
import { showState, showStats } from "./overview.js";
import { ROOM_PERIOD_MS, chooseRoom, chosenRoom, refreshRoom } from "./room.js";

/** @import {Result, RoomSummary} from "./api.js" */

const MAX_ROOM_ROWS = 200;
const MAX_RESULT_ROWS = 10;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const filter = /** @type {HTMLInputElement} */ (byId("filter"));
const collator = new Intl.Collator("en", { numeric: true });

/** @type {RoomSummary[]} */
let rooms = [];

function showRooms() {
  const wanted = filter.value.toLowerCase();
  const found = rooms.filter(({ name, level }) =>
    `${name} ${level}`.toLowerCase().includes(wanted),
  );
  if (!rooms.some(({ name }) => name === chosenRoom())) chooseRoom(found[0]?.name);
  const rows = found.slice(0, MAX_ROOM_ROWS).map((room) => ({
    key: room.name,
    chosen: room.name === chosenRoom(),
    cells: [room.name, room.level, `${room.players} / ${room.capacity}`, room.shard],
  }));
  fillTable(byId("rooms"), rows, (row, name) =>
    onChoose(row, () => {
      chooseRoom(name);
      showRooms();
    }),
  );
  const unlisted = rooms.length - rows.length;
  byId("rooms-note").textContent =
    rooms.length === 0 ? "A room opens when a player joins." : unlisted ? `${unlisted} more` : "";
}

async function refreshRooms() {
  rooms = (await call("GET", "rooms")).rooms;
  rooms.sort((one, other) => collator.compare(one.name, other.name));
  showRooms();
}

async function refreshResults() {
  /** @type {Result[]} */
  const results = (await call("GET", "results")).results.slice(0, MAX_RESULT_ROWS);
  const rows = results.map(({ ended_at, room, level, summary }) => ({
    key: `${ended_at} ${room}`,
    cells: [new Date(ended_at).toLocaleTimeString(), room, level, summary],
  }));
  fillTable(byId("results"), rows);
  byId("recent").hidden = rows.length === 0;
}

/** @param {boolean} locked */
function setLocked(locked) {
  byId("login").hidden = !locked;
  main.hidden = locked;
}

async function refreshStats() {
  try {
    showStats(await call("GET", "stats"));
    main.classList.remove("stale");
  } catch (error) {
    const locked = error instanceof ApiError && error.status === 401;
    showState(locked ? "locked" : "unreachable");
    main.classList.add("stale");
    setLocked(locked);
    byId("login-problem").textContent = hasToken() ? "That is not this server's token." : "";
  }
}

/**
 * With one request under way at most, and none while nobody looks. `refreshStats` reports a
 * server that is gone, so other failures only need another try.
 * @param {() => Promise<void>} refresh
 * @param {number} periodMs
 */
async function repeat(refresh, periodMs) {
  for (;;) {
    const period = new Promise((resolve) => setTimeout(resolve, periodMs));
    if (!document.hidden && !main.hidden) await refresh().catch(console.debug);
    await period;
  }
}

filter.addEventListener("input", showRooms);
byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  setToken(/** @type {HTMLInputElement} */ (byId("token")).value);
  setLocked(false);
});

repeat(refreshStats, 1000);
repeat(refreshRooms, 2000);
repeat(refreshResults, 5000);
repeat(refreshRoom, ROOM_PERIOD_MS);
