// Everything from the server enters the page through textContent, so names stay text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 */
export function add(parent, tag, text = "", className = "") {
  const child = document.createElement(tag);
  child.textContent = text;
  child.className = className;
  return parent.appendChild(child);
}

/**
 * Fills a table's body. A row lasts as long as its key, so that an update cannot swallow a click
 * or move another player under the pointer's button.
 * @param {HTMLElement} body
 * @param {{key: string, cells: (string | number)[], chosen?: boolean}[]} rows
 * @param {(row: HTMLTableRowElement, key: string) => void} [onCreate]
 */
export function fillTable(body, rows, onCreate) {
  const old = new Map([...body.querySelectorAll("tr")].map((row) => [row.dataset.key, row]));
  const wanted = new Set(rows.map(({ key }) => key));
  for (const [key, row] of old) if (!wanted.has(key ?? "")) row.remove();
  rows.forEach(({ key, cells, chosen }, position) => {
    const row = old.get(key) ?? document.createElement("tr");
    cells.map(String).forEach((text, column) => {
      const cell = row.cells[column] ?? row.insertCell();
      if (cell.textContent !== text) cell.textContent = text;
    });
    if (!old.has(key)) {
      row.dataset.key = key;
      onCreate?.(row, key);
    }
    row.classList.toggle("chosen", chosen === true);
    if (body.children[position] !== row) body.insertBefore(row, body.children[position]);
  });
}

/**
 * @param {HTMLElement} row
 * @param {() => void} action for a click, or for Enter
 */
export function onChoose(row, action) {
  row.tabIndex = 0;
  row.addEventListener("click", action);
  row.addEventListener("keydown", ({ key }) => key === "Enter" && action());
}

/**
 * Clears a canvas and returns a context that draws sharply in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "11px system-ui, sans-serif";
  return { context, width, height };
}
