import { freshContext } from "./dom.js";

/** @import {Body, Level, Pair, Room, Shape} from "./api.js" */

/** The colours of `seamless-server check --svg`. @type {Record<string, string>} */
const ROLE_COLOURS = {
  solid: "#5d6b82",
  one_way: "#d9a441",
  ice: "#a5ecff",
  bounce: "#ff6fc8",
  conveyor: "#9b7bff",
  ladder: "#c7d65a70",
  hazard: "#f0443eb0",
  checkpoint: "#3d9bff70",
  goal: "#35d07f90",
  teleport: "#19d3c570",
  moving_platform: "#ff8a3d",
  crate: "#a8734a",
};
const MARGIN_PX = 12;
const FOLLOW_PX_PER_M = 18;
const LABEL_HEIGHT_PX = 12;
const LABEL_LETTERS = 16;

/** Neighbouring ids are a golden angle apart. @param {number} id */
export const playerColour = (id) => `hsl(${(190 + id * 137.5) % 360} 85% 70%)`;

/** @param {Pair} from @param {Pair} to @param {number} share @returns {Pair} */
const mix = (from, to, share) => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
];

/** One path for each role, so that no hairline shows between tiles. @param {Shape[]} shapes */
function toPaths(shapes) {
  /** @type {Map<string, Path2D>} */
  const paths = new Map();
  for (const { role, points } of shapes) {
    const path = paths.get(role) ?? new Path2D();
    path.moveTo(...points[0]);
    for (const point of points) path.lineTo(...point);
    paths.set(role, path);
  }
  return paths;
}

/** @param {CanvasRenderingContext2D} context @param {Map<string, Path2D>} paths */
function fillPaths(context, paths) {
  for (const [role, path] of paths) {
    context.fillStyle = ROLE_COLOURS[role] ?? ROLE_COLOURS.solid;
    context.fill(path);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Body} body */
function fillBody(context, { id, kind, position, angle, size: [width, height] }) {
  context.save();
  context.translate(...position);
  context.rotate(angle);
  context.fillStyle = kind === "player" ? playerColour(id) : ROLE_COLOURS.crate;
  context.beginPath();
  context.roundRect(-width / 2, -height / 2, width, height, 0.12);
  context.fill();
  context.restore();
}

/** The table under the picture has the whole name. @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > LABEL_LETTERS ? `${letters.slice(0, LABEL_LETTERS - 1).join("")}…` : name;
}

/**
 * A name that would cover another goes above it.
 * @param {CanvasRenderingContext2D} context
 * @param {{id: number, name: string, x: number, y: number}[]} labels
 */
function fillLabels(context, labels) {
  /** @type {{x: number, y: number, width: number}[]} */
  const placed = [];
  context.textAlign = "center";
  context.strokeStyle = "#0d1119";
  context.lineWidth = 3;
  context.lineJoin = "round";
  for (const { id, name, x, y } of labels) {
    const text = shortened(name);
    const label = { x, y, width: context.measureText(text).width };
    for (const other of placed.sort((one, another) => another.y - one.y)) {
      const covers =
        Math.abs(other.x - x) < (other.width + label.width) / 2 &&
        Math.abs(other.y - label.y) < LABEL_HEIGHT_PX;
      if (covers) label.y = other.y - LABEL_HEIGHT_PX;
    }
    placed.push(label);
    context.fillStyle = playerColour(id);
    context.strokeText(text, x, label.y);
    context.fillText(text, x, label.y);
  }
}

/** A level, ready to be drawn with a room's bodies. */
export class Picture {
  #size;
  #terrain;
  #platforms;

  /** @param {Level} level */
  constructor(level) {
    this.hash = level.hash;
    this.#size = level.size;
    this.#terrain = toPaths(level.shapes);
    this.#platforms = level.platforms.map(toPaths);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Room} before
   * @param {Room} after
   * @param {number} share how far from the one to the other
   * @param {number | undefined} followed the player to zoom in on
   */
  draw(canvas, before, after, share, followed) {
    const earlier = new Map(before.bodies.map((body) => [body.id, body]));
    const bodies = after.bodies.map((body) => {
      const old = earlier.get(body.id);
      const from = old?.warps === body.warps ? old.position : body.position;
      return { ...body, position: mix(from, body.position, share) };
    });

    const { context, width, height } = freshContext(canvas);
    const [levelWidth, levelHeight] = this.#size;
    const focus = bodies.find(({ id }) => id === followed)?.position;
    const fit = Math.min((width - MARGIN_PX) / levelWidth, (height - MARGIN_PX) / levelHeight);
    const scale = focus ? Math.max(fit, FOLLOW_PX_PER_M) : fit;
    const centre = focus ?? [levelWidth / 2, levelHeight / 2];
    const [left, bottom] = [width / 2 - centre[0] * scale, height / 2 + centre[1] * scale];

    context.save();
    context.transform(scale, 0, 0, -scale, left, bottom);
    fillPaths(context, this.#terrain);
    this.#platforms.forEach((paths, index) => {
      context.save();
      context.translate(
        ...mix(before.platform_offsets[index], after.platform_offsets[index], share),
      );
      fillPaths(context, paths);
      context.restore();
    });
    for (const body of bodies) fillBody(context, body);
    context.restore();

    const labels = after.seats.flatMap(({ id, name }) => {
      const body = bodies.find((candidate) => candidate.id === id);
      if (!body) return [];
      const [x, y] = body.position;
      return { id, name, x: left + x * scale, y: bottom - (y + body.size[1] / 2) * scale - 4 };
    });
    fillLabels(context, labels);
  }
}
