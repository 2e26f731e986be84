import { add, setText } from "./dom.js";

/**
 * @typedef {{key: string, cells: (string | number)[], chosen?: boolean, alarm?: boolean}} Row
 * @typedef {object} Handlers
 * @property {(key: string) => void} [onChoose] makes the first cell a button, and the row clickable
 * @property {(row: HTMLTableRowElement, key: string) => void} [onCreate]
 */

/**
 * A table's body that follows live data. A row lasts as long as its key, so that an update cannot
 * swallow a click. Tab stops in one row only, and the arrow keys, Home and End lead to the others.
 */
export class Table {
  #body;
  #handlers;
  /** @type {Map<string, HTMLTableRowElement>} */
  #rows = new Map();

  /** @param {HTMLElement} body @param {Handlers} handlers */
  constructor(body, handlers = {}) {
    this.#body = body;
    this.#handlers = handlers;
    body.addEventListener("keydown", (event) => this.#step(event));
    body.addEventListener("focusin", () => this.#placeTabStop());
  }

  /** @param {Row[]} rows */
  fill(rows) {
    const focused = this.#body.querySelector("button:focus");
    const focusedAt = focused?.closest("tr")?.sectionRowIndex ?? 0;
    const old = this.#rows;
    this.#rows = new Map(rows.map((row) => [row.key, old.get(row.key) ?? this.#create(row)]));
    for (const [key, element] of old) if (!this.#rows.has(key)) element.remove();
    rows.forEach((row, position) => this.#update(row, position));

    // A row that went passes the focus to its neighbour's name, and never to its Kick.
    if (focused instanceof HTMLElement && focused !== document.activeElement) {
      const neighbour = this.#body.children[Math.min(focusedAt, rows.length - 1)];
      const heir = focused.isConnected ? focused : neighbour?.querySelector("button");
      heir?.focus({ preventScroll: true });
    }
    this.#placeTabStop();
  }

  /** @param {Row} row */
  #create({ key, cells }) {
    const element = document.createElement("tr");
    cells.forEach(() => element.insertCell());
    const { onChoose, onCreate } = this.#handlers;
    if (onChoose) {
      add(element.cells[0], "button", "", "choice");
      element.addEventListener("click", () => onChoose(key));
    }
    onCreate?.(element, key);
    return element;
  }

  /** @param {Row} row @param {number} position */
  #update({ key, cells, chosen = false, alarm = false }, position) {
    const element = /** @type {HTMLTableRowElement} */ (this.#rows.get(key));
    cells.forEach((text, column) => {
      const cell = element.cells[column];
      setText(cell.firstElementChild ?? cell, String(text));
    });
    element.classList.toggle("chosen", chosen);
    element.classList.toggle("alarm", alarm);
    element.querySelector(".choice")?.setAttribute("aria-pressed", String(chosen));
    const occupant = this.#body.children[position];
    if (occupant !== element) this.#body.insertBefore(element, occupant);
  }

  #placeTabStop() {
    const stop =
      this.#body.querySelector("tr:focus-within") ??
      this.#body.querySelector("tr.chosen") ??
      this.#body.firstElementChild;
    for (const button of this.#body.querySelectorAll("button")) {
      button.tabIndex = stop?.contains(button) ? 0 : -1;
    }
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const cell = /** @type {HTMLElement} */ (event.target).closest("td");
    const next = {
      ArrowDown: cell?.parentElement?.nextElementSibling,
      ArrowUp: cell?.parentElement?.previousElementSibling,
      Home: this.#body.firstElementChild,
      End: this.#body.lastElementChild,
    }[event.key];
    if (!cell || next === undefined) return;
    event.preventDefault();
    next?.children[cell.cellIndex].querySelector("button")?.focus();
  }
}
