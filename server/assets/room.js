// The chosen room: its picture, its players, and the buttons that act on them. Rooms and players
// go by their uids, since a name or a seat passes to whoever comes next.
import { act } from "./action.js";
import { call, hasStatus } from "./api.js";
import { add, byId, freshContext } from "./dom.js";
import { between } from "./moment.js";
import { Picture, playerColour } from "./picture.js";
import { Table } from "./table.js";
import { percent } from "./words.js";

/** @import {Room, RoomSummary} from "./api.js" */

export const ROOM_PERIOD_MS = 100;

const canvas = /** @type {HTMLCanvasElement} */ (byId("room"));
const table = new Table(byId("players"), { onChoose: (uid) => (followed = uid), onCreate: equip });

/** @type {{uid: string, name: string, closed: boolean} | undefined} */
let chosen;
/** A player's uid. @type {string | undefined} */
let followed;
/** @type {{picture: Picture, before: Room, after: Room, arrivedMs: number} | undefined} */
let shown;

export const chosenRoom = () => chosen?.uid;

/** @param {string | undefined} uid */
const seatOf = (uid) => shown?.after.seats.find((seat) => seat.uid === uid);

/** @param {string} about */
function clear(about) {
  followed = shown = undefined;
  byId("room-about").textContent = about;
  byId("close-room").hidden = byId("whole-level").hidden = true;
  table.fill([]);
  freshContext(canvas);
}

/** @param {RoomSummary} room @param {string} [player] the uid of one to follow */
export function chooseRoom({ uid, name }, player) {
  if (uid !== chosen?.uid) {
    chosen = { uid, name, closed: false };
    clear("");
    byId("room-name").textContent = name;
    byId("close-room").hidden = false;
  }
  followed = player ?? followed;
}

/** On a narrow screen the room is below the list, and may be out of sight. */
export function revealRoom() {
  const { top, bottom } = canvas.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) byId("room-card").scrollIntoView();
}

/** @param {HTMLTableRowElement} row @param {string} uid */
function equip(row, uid) {
  const seat = seatOf(uid);
  if (!seat) return;
  const { id, name } = seat;
  row.cells[0].style.color = playerColour(id);
  row.title = "Follow this player";
  const kick = add(row.insertCell(), "button", "Kick", "danger");
  kick.title = kick.ariaLabel = `Kick ${name}`;
  kick.addEventListener("click", (event) => {
    event.stopPropagation();
    act(
      { question: `Kick ${name}?`, done: `Kicked ${name}.`, gone: `${name} had already left.` },
      () => call("DELETE", "players", uid),
    );
  });
}

/** @param {Room} room */
function showRoom(room) {
  const facts = [room.level, `tick ${room.tick}`, `${room.tick_ms.toFixed(3)} ms a tick`];
  if (room.slow) facts.push(`held to ${percent(room.speed)} of its speed`);
  if (room.spectators > 0) facts.push(`${room.spectators} watching`);
  byId("room-about").textContent = facts.join(" · ");
  if (!seatOf(followed)) followed = undefined;
  byId("whole-level").hidden = followed === undefined;
  table.fill(
    room.seats.map((seat) => ({
      key: seat.uid,
      chosen: seat.uid === followed,
      cells: [
        seat.name,
        seat.away ? "away" : `${seat.address} ${seat.transport === "udp" ? "" : seat.transport}`.trim(),
        `${seat.round_trip_ms.toFixed(1)} ms`,
        `${(seat.loss * 100).toFixed(0)} %`,
        seat.snapshots_per_s.toFixed(0),
        seat.late_inputs,
      ],
    })),
  );
}

/** @param {string} uid */
async function load(uid) {
  /** @type {Room} */
  const room = await call("GET", "rooms-by-uid", uid);
  const kept = shown?.picture.hash === room.level_hash ? shown : undefined;
  const picture = kept?.picture ?? new Picture(await call("GET", "rooms-by-uid", uid, "level"));
  if (uid !== chosen?.uid || picture.hash !== room.level_hash) return;
  shown = { picture, before: kept?.after ?? room, after: room, arrivedMs: performance.now() };
  showRoom(room);
}

export async function refreshRoom() {
  const room = chosen;
  if (!room || room.closed) return;
  try {
    await load(room.uid);
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    room.closed = true;
    if (room === chosen) clear("This room has closed.");
  }
}

function animate() {
  requestAnimationFrame(animate);
  if (!shown) return;
  const share = Math.min((performance.now() - shown.arrivedMs) / ROOM_PERIOD_MS, 1);
  shown.picture.draw(canvas, between(shown.before, shown.after, share), seatOf(followed)?.id);
}

byId("whole-level").addEventListener("click", () => (followed = undefined));
byId("close-room").addEventListener("click", () => {
  if (!chosen) return;
  const { uid, name } = chosen;
  const question = `Close ${name} and drop its players?`;
  act({ question, done: `Closed ${name}.`, gone: `${name} had already closed.` }, () =>
    call("DELETE", "rooms-by-uid", uid),
  );
});
animate();
