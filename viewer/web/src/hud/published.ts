// What any game shows by publishing the keys `hud.*`, and how its match ended.
import { type Game, maxPlayers, type Standing } from "seamless-client";
import type { Roster } from "../view/roster.js";
import { clockText, type Display, dotted, type Row, urgentSeconds } from "./display.js";

/** Of a line. No more of one would fit on a screen. */
const mostLetters = 200;

export function linesOf(game: Game, key: string): string[] {
  const lines = (game.published(key) ?? "").split("\n", maxPlayers);
  return lines.filter((line) => line !== "").map((line) => line.slice(0, mostLetters));
}

export function publishedDisplay(game: Game, roster: Roster): Display {
  const text = (key: string): string => (game.published(key) ?? "").slice(0, mostLetters);
  const rows = rowsOf(game, roster);
  const note = text(`hud.note.${game.player}`);
  const heading = text("hud.heading");
  if (heading !== "") return { rows, heading, footer: note };
  const left = Math.ceil((Number.parseInt(text("hud.until")) - game.tick) / game.tickRate);
  return {
    rows,
    note,
    title: text("hud.title"),
    detail: dotted(text("hud.detail"), Number.isFinite(left) ? clockText(left) : ""),
    isUrgent: rows.length > 0 && left <= urgentSeconds,
    shout: text("hud.shout"),
  };
}

export type BoardLine = Pick<Row, "id" | "score" | "isOut">;

export function boardOf(game: Game): BoardLine[] {
  return linesOf(game, "hud.board").map((line) => {
    const score = line.replace(/^\S* ?/, "");
    return { id: Number.parseInt(line), score, isOut: score === "out" };
  });
}

function rowsOf(game: Game, roster: Roster): Row[] {
  return boardOf(game)
    .filter(({ id }) => roster.has(id))
    .map((line, index) => ({ ...line, name: roster.nameOf(line.id), rank: index + 1 }));
}

export function resultDisplay(summary: string, standings: readonly Standing[]): Display {
  return {
    heading: summary.slice(0, mostLetters) || "Results",
    rows: standings.map(({ id, name, place, score, note }) => ({
      id,
      name: name || "A player",
      rank: place,
      score: note || String(Math.round(score * 10) / 10),
      isOut: false,
    })),
  };
}

/** The pickups that a player has, and the fields that `hud.fields` names. */
export function carriedBy(game: Game, player: number, kinds: readonly string[]): string[] {
  const counts = [
    ...kinds.map((kind) => [kind, game.carried(player, kind)] as const),
    ...linesOf(game, "hud.fields").map((name) => [name, game.field(player, name)] as const),
  ];
  return counts
    .filter(([, count]) => typeof count === "number" && count !== 0)
    .slice(0, 8)
    .map(([name, count]) => `${name} × ${Number(count)}`);
}
