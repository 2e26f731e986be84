// What has ended: matches, and rooms that failed. And what could not be loaded.
import { call } from "./api.js";
import { byId } from "./dom.js";
import { Table } from "./table.js";
import { spell } from "./words.js";

/** @import {Result, RoomFailure} from "./api.js" */

const MAX_RESULT_ROWS = 10;

const resultTable = new Table(byId("results"));
const failureTable = new Table(byId("failures"));
const loadErrorTable = new Table(byId("load-errors"));

export async function refreshResults() {
  /** @type {Result[]} */
  const results = (await call("GET", "results")).results.slice(0, MAX_RESULT_ROWS);
  const rows = results.map(({ ended_at, room, level, summary }) => ({
    key: `${ended_at} ${room}`,
    cells: [new Date(ended_at).toLocaleTimeString(), room, level, summary],
  }));
  resultTable.fill(rows);
  byId("recent").hidden = rows.length === 0;
}

/** @param {RoomFailure[]} failures */
export function showFailures(failures) {
  const rows = failures.map(({ seconds_ago, room, level, cause, detail }, position) => ({
    key: String(position),
    cells: [`${spell(seconds_ago)} ago`, room, level, `${cause}: ${detail}`],
  }));
  failureTable.fill(rows);
  byId("ended").hidden = rows.length === 0;
}

/** @param {string[]} errors */
export function showLoadErrors(errors) {
  loadErrorTable.fill(errors.map((error, position) => ({ key: String(position), cells: [error] })));
  byId("unloaded").hidden = errors.length === 0;
}
