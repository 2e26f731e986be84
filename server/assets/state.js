// Whether the server is up, draining or gone, and the button that drains it.
import { act } from "./action.js";
import { call } from "./api.js";
import { byId, setText } from "./dom.js";
import { count, countdown, spell } from "./words.js";

/** @import {Stats} from "./api.js" */

/** The server's last answer. @type {{stats: Stats, time: string} | undefined} */
let last;

export const isDraining = () => last?.stats.drain_seconds_left !== undefined && !last.stats.drained;

/** @param {string} state @param {string} explanation */
function show(state, explanation = "", canDrain = false) {
  setText(byId("state"), state);
  setText(byId("banner"), explanation);
  byId("state").className = state;
  byId("banner").className = `card ${state}`;
  byId("banner").hidden = explanation === "";
  byId("drain").hidden = !canDrain;
}

/** @param {Stats} stats */
const occupants = ({ rooms, players }) => `${count(players, "player")} in ${count(rooms, "room")}`;

/** @param {Stats} stats */
export function showAnswer(stats) {
  last = { stats, time: new Date().toLocaleTimeString() };
  if (stats.drained) {
    show("drained", "The drain has finished, and the server is stopping.");
  } else if (stats.drain_seconds_left !== undefined) {
    const left = countdown(stats.drain_seconds_left);
    show(stats.state, `Draining: ${left} left for ${occupants(stats)}. No new room opens.`);
  } else {
    show(stats.state, "", true);
  }
}

export function showSilence() {
  if (!last) return show("unreachable");
  const { stats, time } = last;
  if (stats.drained) {
    const cut = stats.rooms > 0 ? ` Its time ran out on ${occupants(stats)}.` : "";
    show("drained", `The drain finished at ${time}, and the server has stopped.${cut}`);
  } else {
    const when = isDraining() ? ", when its drain had not finished" : "";
    show("unreachable", `The server last answered at ${time}${when}.`);
  }
}

export const showLocked = () => show("locked");

byId("drain").addEventListener("click", () => {
  if (!last) return;
  const question =
    `Drain this server? It has ${occupants(last.stats)}. No new room will open, and the server ` +
    `will stop when its matches end, or in ${spell(last.stats.drain_timeout_seconds)}. ` +
    "This cannot be undone.";
  act({ question, done: "The drain has begun." }, async () => {
    // The open question held up the polling, and a server only waits for a page that is watching.
    await call("GET", "stats");
    await call("POST", "drain");
    showAnswer(await call("GET", "stats"));
  });
});
