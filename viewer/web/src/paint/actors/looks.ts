// How a game asks for a body to be drawn: by the fields that docs/play.md lists.
import type { Body, Game } from "seamless-client";
import * as palette from "../palette.js";
import type { Pen } from "../pen.js";

const canopy = new Path2D("M-1 0C-.8 .9 .8 .9 1 0Q.67 .2 .33 0Q0 .2 -.33 0Q-.67 .2 -1 0Z");
const canopyStripe = new Path2D("M-.33 0Q-.28 .55 0 .67Q.28 .55 .33 0Q0 .2 -.33 0Z");
const cords = new Path2D("M-1 0L-.3 -1.2M1 0L.3 -1.2M-.33 0L-.2 -1M.33 0L.2 -1");

export function tintOfBody(game: Game, id: number, usual: palette.Tint): palette.Tint {
  const colour = game.field(id, "colour");
  return typeof colour === "number" && colour > 0 ? palette.tintOf(colour & 0xffffff) : usual;
}

export function tintOfPlayer(game: Game, id: number): palette.Tint {
  const usual = id === game.player ? palette.gold : palette.players[id % palette.players.length];
  return tintOfBody(game, id, usual);
}

export const isGliding = (game: Game, id: number): boolean => game.field(id, "gliding") === true;

export function paintRope(pen: Pen, game: Game, body: Body): void {
  if (game.field(body.id, "rope") !== true) return;
  const x = game.field(body.id, "rope_x");
  const y = game.field(body.id, "rope_y");
  if (typeof x !== "number" || typeof y !== "number") return;
  pen.line(palette.rope.dark, 0.11, body.x, body.y, x, y);
  pen.stroke(palette.rope.base, 0.06);
  pen.oval(palette.white, x, y, 0.15);
  pen.stroke(palette.ink, 0.05);
}

export function paintCanopy(pen: Pen, body: Body, tint: palette.Tint): void {
  const sway = 0.06 * Math.sin(pen.seconds * 4 + body.id) - body.velocityX * 0.015;
  pen.place(body.x - sway, body.y + body.height / 2 + 0.6, sway);
  pen.stroke(palette.white, 0.03, cords);
  pen.fill(tint.base, canopy);
  pen.fill(palette.white, canopyStripe);
  pen.stroke(tint.dark, 0.05, canopy);
  pen.inMetres();
}
