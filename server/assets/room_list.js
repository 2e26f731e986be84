// The list of rooms, and the filter that finds one by its name, its level or a player in it.
import { call } from "./api.js";
import { byId } from "./dom.js";
import { chooseRoom, chosenRoom, revealRoom } from "./room.js";
import { Table } from "./table.js";
import { percent } from "./words.js";

/** @import {Player, RoomSummary} from "./api.js" */

const MAX_ROWS = 200;
const MAX_NAMES_IN_ROW = 3;

const filter = /** @type {HTMLInputElement} */ (byId("filter"));
const order = /** @type {HTMLSelectElement} */ (byId("order"));
const collator = new Intl.Collator("en", { numeric: true });
const table = new Table(byId("rooms"), { onChoose: choose });

/** @type {RoomSummary[]} */
let rooms = [];
/** Fetched only while there is a filter, as there may be thousands. @type {Player[]} */
let players = [];
/** Those that the filter matches, by their room's uid. @type {Map<string, Player[]>} */
let foundPlayers = new Map();

/** @param {string} text */
const folded = (text) => text.normalize().toLowerCase();
const wanted = () => folded(filter.value.trim());

/** @param {string} uid */
function choose(uid) {
  const room = rooms.find((each) => each.uid === uid);
  if (!room) return;
  chooseRoom(room, foundPlayers.get(uid)?.[0].uid);
  revealRoom();
  show();
}

/** @param {RoomSummary} room */
function seatsText({ uid, players: taken, capacity }) {
  const names = (foundPlayers.get(uid) ?? []).map(({ name }) => name);
  if (names.length > MAX_NAMES_IN_ROW) names.splice(MAX_NAMES_IN_ROW, Infinity, "…");
  return [`${taken} / ${capacity}`, ...names].join("\n");
}

/** A slow room comes first in either order. @param {RoomSummary} one @param {RoomSummary} other */
const compare = (one, other) =>
  Number(other.slow) - Number(one.slow) ||
  (order.value === "cost" ? other.load - one.load : 0) ||
  collator.compare(one.name, other.name);

/** @param {RoomSummary} room */
const costText = ({ load, slow }) => percent(load) + (slow ? " slow" : "");

function findRooms() {
  const text = wanted();
  const matches = (/** @type {string} */ candidate) => folded(candidate).includes(text);
  foundPlayers = new Map();
  for (const player of text === "" ? [] : players) {
    if (!matches(player.name) && !matches(player.account)) continue;
    foundPlayers.set(player.room_uid, [...(foundPlayers.get(player.room_uid) ?? []), player]);
  }
  return rooms
    .filter(({ uid, name, level }) => matches(`${name} ${level}`) || foundPlayers.has(uid))
    .sort(compare);
}

/** @param {number} found */
function note(found) {
  if (rooms.length === 0) return "A room opens when a player joins.";
  if (found === 0) return "No room, level or player matches.";
  return found > MAX_ROWS ? `${found - MAX_ROWS} more` : "";
}

function show() {
  const found = findRooms();
  // Only the first choice is made for the user. A later one would aim Close at another room.
  if (chosenRoom() === undefined && found.length > 0) chooseRoom(found[0]);
  table.fill(
    found.slice(0, MAX_ROWS).map((room) => ({
      key: room.uid,
      chosen: room.uid === chosenRoom(),
      alarm: room.slow,
      cells: [room.name, room.level, seatsText(room), costText(room), room.shard],
    })),
  );
  byId("rooms-note").textContent = note(found.length);
}

export async function refreshRooms() {
  rooms = (await call("GET", "rooms")).rooms;
  players = wanted() === "" ? [] : (await call("GET", "players")).players;
  show();
}

order.addEventListener("change", show);
filter.addEventListener("input", () => {
  if (players.length === 0 && wanted() !== "") refreshRooms().catch(console.debug);
  else show();
});
