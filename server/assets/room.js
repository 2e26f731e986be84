// The chosen room: its picture, its players, and the buttons that act on them.
import { ApiError, call } from "./api.js";
import { add, byId, fillTable, freshContext, onChoose } from "./dom.js";
import { Picture, playerColour } from "./picture.js";

/** @import {Room} from "./api.js" */

export const ROOM_PERIOD_MS = 100;

const canvas = /** @type {HTMLCanvasElement} */ (byId("room"));

/** @type {string | undefined} */
let chosen;
/** @type {number | undefined} */
let followed;
/** @type {{picture: Picture, before: Room, after: Room, arrivedMs: number} | undefined} */
let shown;

export const chosenRoom = () => chosen;

/** @param {string | undefined} name */
export function chooseRoom(name) {
  chosen = name;
  followed = shown = undefined;
  byId("room-name").textContent = name ?? "No room";
  byId("room-about").textContent = "";
  byId("close-room").hidden = name === undefined;
  byId("whole-level").hidden = true;
  fillTable(byId("players"), []);
  freshContext(canvas);
}

/** @param {string} question @param {(string | number)[]} path */
function confirmAndDelete(question, ...path) {
  if (confirm(question)) call("DELETE", "rooms", ...path).catch((error) => alert(error.message));
}

/** @param {Room} room */
function showPlayers(room) {
  const rows = room.seats.map((seat) => ({
    key: `${seat.id} ${seat.name}`,
    chosen: seat.id === followed,
    cells: [
      seat.name || `player ${seat.id}`,
      seat.away ? "away" : seat.address,
      `${seat.round_trip_ms.toFixed(1)} ms`,
      `${(seat.loss * 100).toFixed(0)} %`,
      seat.snapshots_per_s.toFixed(0),
      seat.late_inputs,
    ],
  }));
  fillTable(byId("players"), rows, (row, key) => {
    const id = parseInt(key);
    row.cells[0].style.color = playerColour(id);
    row.title = "Follow this player";
    onChoose(row, () => (followed = id));
    add(row.insertCell(), "button", "Kick", "danger").addEventListener("click", (event) => {
      event.stopPropagation();
      confirmAndDelete(`Kick ${row.cells[0].textContent}?`, room.name, "players", id);
    });
  });
}

/** @param {string} name */
async function load(name) {
  /** @type {Room} */
  const room = await call("GET", "rooms", name);
  const kept = shown?.picture.hash === room.level_hash ? shown : undefined;
  const picture = kept?.picture ?? new Picture(await call("GET", "rooms", name, "level"));
  if (name !== chosen || picture.hash !== room.level_hash) return;
  shown = { picture, before: kept?.after ?? room, after: room, arrivedMs: performance.now() };
  const watching = room.spectators > 0 ? ` · ${room.spectators} watching` : "";
  byId("room-about").textContent = `${room.level} · tick ${room.tick}${watching}`;
  byId("whole-level").hidden = followed === undefined;
  showPlayers(room);
}

export async function refreshRoom() {
  try {
    if (chosen !== undefined) await load(chosen);
  } catch (error) {
    // The list of rooms will soon show that it has closed.
    if (!(error instanceof ApiError && error.status === 404)) throw error;
  }
}

function animate() {
  requestAnimationFrame(animate);
  if (!shown) return;
  const share = Math.min((performance.now() - shown.arrivedMs) / ROOM_PERIOD_MS, 1);
  shown.picture.draw(canvas, shown.before, shown.after, share, followed);
}

byId("whole-level").addEventListener("click", () => (followed = undefined));
byId("close-room").addEventListener("click", () => {
  if (chosen !== undefined) confirmAndDelete(`Close ${chosen} and drop its players?`, chosen);
});
animate();
