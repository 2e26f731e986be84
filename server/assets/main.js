import { call, hasStatus, hasToken, setToken } from "./api.js";
import { byId } from "./dom.js";
import { refreshResults, showFailures, showLoadErrors } from "./history.js";
import { showStats } from "./overview.js";
import { ROOM_PERIOD_MS, refreshRoom } from "./room.js";
import { refreshRooms } from "./room_list.js";
import { isDraining, showAnswer, showLocked, showSilence } from "./state.js";

/** @import {Stats} from "./api.js" */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @param {boolean} locked */
function setLocked(locked) {
  byId("login").hidden = !locked;
  main.hidden = locked;
  if (locked) byId("token").focus();
}

async function refreshStats() {
  try {
    /** @type {Stats} */
    const stats = await call("GET", "stats");
    showAnswer(stats);
    showStats(stats);
    showFailures(stats.room_failures);
    showLoadErrors(stats.load_errors);
    main.classList.remove("stale");
  } catch (error) {
    const locked = hasStatus(error, 401);
    if (locked) showLocked();
    else showSilence();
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
 * @param {() => boolean} isUrgent it cannot wait until someone looks
 */
async function repeat(refresh, periodMs, isUrgent = () => false) {
  for (;;) {
    const period = new Promise((resolve) => setTimeout(resolve, periodMs));
    if ((!document.hidden || isUrgent()) && !main.hidden) await refresh().catch(console.debug);
    await period;
  }
}

byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  setToken(/** @type {HTMLInputElement} */ (byId("token")).value);
  setLocked(false);
});

repeat(refreshStats, 1000, isDraining);
repeat(refreshRooms, 2000);
repeat(refreshResults, 5000);
repeat(refreshRoom, ROOM_PERIOD_MS);
