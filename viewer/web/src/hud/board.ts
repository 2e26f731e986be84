import { make, setText } from "../dom.js";
import { tintOfPlayer } from "../paint/actors/looks.js";
import type { Game } from "seamless-client";
import type { Row } from "./display.js";

/** Rewrites the list's items in place, so that it keeps its scroll. */
export function fillBoard(
  list: HTMLElement,
  rows: readonly Row[],
  game: Game,
  own: number | null,
): void {
  while (list.children.length > rows.length) list.lastChild?.remove();
  while (list.children.length < rows.length) {
    list.append(
      make("li", "", ...["rank", "dot", "name", "score"].map((part) => make("span", part))),
    );
  }
  const items = list.getElementsByTagName("li");
  rows.forEach((row, index) => {
    const item = items[index];
    const [rank, dot, name, score] = item.getElementsByTagName("span");
    if (setText(rank, String(row.rank))) item.dataset.rank = String(row.rank);
    setText(name, row.name);
    setText(score, row.score);
    dot.style.setProperty("--colour", tintOfPlayer(game, row.id).base);
    item.classList.toggle("own", row.id === own);
    item.classList.toggle("out", row.isOut);
  });
}

/** The first few, and this player wherever it stands. */
export function leadersOf(rows: readonly Row[], own: number | null): Row[] {
  return rows.filter((row, index) => index < 6 || row.id === own);
}
