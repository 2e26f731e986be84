// Bodies that are not characters, and the joints between them.
import type { Body, Game, Joint } from "seamless-client";
import { turn } from "../geometry.js";
import { paintAxle } from "../level/movers.js";
import * as palette from "../palette.js";
import type { Pen } from "../pen.js";
import { tintOfBody } from "./looks.js";

export function paintThing(pen: Pen, game: Game, body: Body): void {
  const { name, index, sensor } = body.class;
  const isCrate = index === 0 || name === "crate";
  const isWooden = isCrate || name === "free_body";
  // Crates that the rules spawned are told apart by their tag.
  const wood = body.tag === 0 ? palette.wood : palette.players[body.tag % palette.players.length];
  const tint = tintOfBody(game, body.id, isWooden ? wood : palette.tintOfName(name));
  pen.place(body.x, body.y, body.angle);
  if (sensor) pen.fade(0.45);
  if (body.shape === "circle" && name.includes("bomb")) paintBomb(pen, body.width / 2, tint);
  else if (body.shape === "circle") paintBall(pen, body, tint);
  else if (body.shape === "polygon") paintPolygon(pen, body, tint);
  else paintBox(pen, body, tint, isCrate);
  pen.fade(1);
  pen.inMetres();
}

/** Its panels show how it has turned, and its shine stays put. */
function paintBall(pen: Pen, body: Body, tint: palette.Tint): void {
  const radius = body.width / 2;
  pen.oval(tint.base, 0, 0, radius);
  pen.context.beginPath();
  for (let panel = 0; panel < 3; panel++) {
    pen.context.moveTo(0, 0);
    pen.context.arc(0, 0, radius, (panel * turn) / 3, ((panel + 0.5) * turn) / 3);
  }
  pen.fill(tint.light);
  pen.ring(tint.dark, Math.min(0.08, radius * 0.2), 0, 0, radius * 0.97);
  pen.oval(tint.dark, 0, 0, radius * 0.16);
  pen.inMetres();
  pen.oval(
    palette.white,
    body.x - radius * 0.36,
    body.y + radius * 0.46,
    radius * 0.15,
    radius * 0.1,
  );
}

function paintBomb(pen: Pen, radius: number, tint: palette.Tint): void {
  const flicker = Math.sin(pen.seconds * 30);
  pen.line(palette.rope.base, radius * 0.25, 0, 0, radius * 0.3, radius * 1.5);
  pen.oval(palette.gold.light, radius * 0.3, radius * 1.5, radius * (0.32 + 0.1 * flicker));
  pen.oval(palette.ink, 0, 0, radius);
  pen.stroke(tint.base, radius * 0.22);
  pen.oval(palette.white, -radius * 0.35, radius * 0.35, radius * 0.18);
}

function paintPolygon(pen: Pen, body: Body, tint: palette.Tint): void {
  pen.context.beginPath();
  for (const point of body.class.points) pen.context.lineTo(point.x, point.y);
  pen.context.closePath();
  pen.fill(tint.base);
  pen.stroke(tint.dark, 0.07);
}

function paintBox(pen: Pen, { width, height }: Body, tint: palette.Tint, isCrate: boolean): void {
  const frame = 0.16 * Math.min(width, height);
  const x = width / 2 - frame;
  const y = height / 2 - frame;
  pen.rounded(tint.base, -width / 2, -height / 2, width, height, frame / 2);
  pen.stroke(tint.dark, Math.min(0.06, frame));
  if (!isCrate) return pen.line(tint.light, frame * 0.8, -x, y - frame / 2, x, y - frame / 2);
  pen.rectangle(tint.dark, -x, -y, 2 * x, 2 * y);
  pen.line(tint.base, frame, -x, -y, x, y);
  pen.line(tint.light, frame, -x, y, x, -y);
}

export function paintJoint(pen: Pen, joint: Joint): void {
  if (!joint.inView) return;
  const { firstX, firstY, secondX, secondY, length } = joint;
  if (!pen.sees(firstX, firstY, length + 1)) return;
  if (joint.role === "tether") {
    // It sags as far as a rope of its length would.
    const slack = length ** 2 - (secondX - firstX) ** 2 - (secondY - firstY) ** 2;
    const lowest = (firstY + secondY) / 2 - 0.86 * Math.sqrt(Math.max(slack, 0));
    pen.context.beginPath();
    pen.context.moveTo(firstX, firstY);
    pen.context.quadraticCurveTo((firstX + secondX) / 2, lowest, secondX, secondY);
    pen.stroke(palette.rope.dark, 0.12);
    pen.stroke(palette.rope.base, 0.06);
    paintAxle(pen, secondX, secondY, palette.white);
  }
  paintAxle(pen, firstX, firstY, joint.spin === 0 ? palette.white : palette.platform.base);
}
