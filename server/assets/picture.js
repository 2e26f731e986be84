import { freshContext } from "./dom.js";

/** @import {Body, Joint, Level, Pair, Room, Shape} from "./api.js" */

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
  pickup: "#ffd84d",
  switch: "#7dff6b",
  gate: "#4f7dff",
  crumble: "#c9b79c",
  breakable: "#c4603c",
  wind: "#bfe3ff30",
  ball: "#ff9fb0",
  free_body: "#d8a77a",
  hinge: "#ffffff",
  tether: "#e8ecf4",
};
const SENSOR_COLOUR = "#ffffff40";
const LINE_PX = 1.5;
const HINGE_PX = 2.5;
const MARGIN_PX = 12;
const FOLLOW_PX_PER_M = 18;
const LABEL_HEIGHT_PX = 12;
const LABEL_LETTERS = 16;

/** Neighbouring ids are a golden angle apart. @param {number} id */
export const playerColour = (id) => `hsl(${(190 + id * 137.5) % 360} 85% 70%)`;

/** @param {string} role */
const colourOf = (role) => ROLE_COLOURS[role] ?? ROLE_COLOURS.solid;

/** One path for each role, so that no hairline shows between tiles. @param {Shape[]} shapes */
function toPaths(shapes) {
  /** @type {Map<string, Path2D>} */
  const paths = new Map();
  for (const { role, points } of shapes) {
    const path = paths.get(role) ?? new Path2D();
    path.moveTo(...points[0]);
    for (const point of [...points, points[0]]) path.lineTo(...point);
    paths.set(role, path);
  }
  return paths;
}

/** @param {CanvasRenderingContext2D} context @param {Map<string, Path2D>} paths */
function fillPaths(context, paths) {
  for (const [role, path] of paths) {
    context.fillStyle = colourOf(role);
    context.fill(path);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Map<string, Path2D>} paths */
function strokePaths(context, paths) {
  for (const [role, path] of paths) {
    context.strokeStyle = colourOf(role);
    context.stroke(path);
  }
}

/** Platforms or hazards. @param {Shape[][]} shapes @param {Pair[]} pivots */
const toMovers = (shapes, pivots) =>
  shapes.map((each, index) => ({ paths: toPaths(each), pivot: pivots[index] }));

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{paths: ReturnType<typeof toPaths>, pivot: Pair}[]} movers
 * @param {Pair[]} offsets
 * @param {number[]} angles
 */
function fillMovers(context, movers, offsets, angles) {
  movers.forEach(({ paths, pivot: [x, y] }, index) => {
    context.save();
    context.translate(x + offsets[index][0], y + offsets[index][1]);
    context.rotate(angles[index]);
    context.translate(-x, -y);
    fillPaths(context, paths);
    context.restore();
  });
}

/** @param {Body} body */
function bodyColour({ id, kind, shape }) {
  if (kind === "player") return playerColour(id);
  if (kind === "sensor") return SENSOR_COLOUR;
  if (kind === "crate") return ROLE_COLOURS.crate;
  return shape === "circle" ? ROLE_COLOURS.ball : ROLE_COLOURS.free_body;
}

/** @param {CanvasRenderingContext2D} context @param {Body} body */
function fillBody(context, body) {
  const [width, height] = body.size;
  context.save();
  context.translate(...body.position);
  context.rotate(body.angle);
  context.fillStyle = bodyColour(body);
  context.beginPath();
  if (body.outline) {
    for (const point of body.outline) context.lineTo(...point);
  } else if (body.shape === "circle") {
    // The notch shows it roll.
    context.arc(0, 0, width / 2, 0.2, -0.2);
    context.lineTo(0, 0);
  } else {
    context.roundRect(-width / 2, -height / 2, width, height, 0.12);
  }
  context.fill();
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Joint} joint
 * @param {number} scale pixels to a metre
 */
function drawJoint(context, { role, ends }, scale) {
  context.strokeStyle = context.fillStyle = colourOf(role);
  context.beginPath();
  if (role === "hinge") {
    context.arc(...ends[0], HINGE_PX / scale, 0, 2 * Math.PI);
    context.fill();
  } else {
    for (const end of ends) context.lineTo(...end);
    context.stroke();
  }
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
  #hazards;
  #deviceShapes;
  /** @type {{key: string, active: Map<string, Path2D>, inactive: Map<string, Path2D>} | undefined} */
  #devices;

  /** @param {Level} level */
  constructor(level) {
    this.hash = level.hash;
    this.#size = level.size;
    this.#terrain = toPaths(level.shapes);
    this.#platforms = toMovers(level.platforms, level.platform_pivots);
    this.#hazards = toMovers(level.hazards, level.hazard_pivots);
    this.#deviceShapes = level.devices;
  }

  /** There may be thousands, so their paths are made only when one changes. @param {Room} room */
  #devicesIn({ inactive_devices: indices }) {
    const key = indices.join();
    if (this.#devices?.key === key) return this.#devices;
    const inactive = new Set(indices);
    return (this.#devices = {
      key,
      active: toPaths(this.#deviceShapes.filter((_, index) => !inactive.has(index)).flat()),
      inactive: toPaths(indices.flatMap((index) => this.#deviceShapes[index])),
    });
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Room} room
   * @param {number | undefined} followed the player to zoom in on
   */
  draw(canvas, room, followed) {
    const { bodies } = room;
    const { context, width, height } = freshContext(canvas);
    const [levelWidth, levelHeight] = this.#size;
    const focus = bodies.find(({ id }) => id === followed)?.position;
    const fit = Math.min((width - MARGIN_PX) / levelWidth, (height - MARGIN_PX) / levelHeight);
    const scale = focus ? Math.max(fit, FOLLOW_PX_PER_M) : fit;
    const centre = focus ?? [levelWidth / 2, levelHeight / 2];
    const [left, bottom] = [width / 2 - centre[0] * scale, height / 2 + centre[1] * scale];

    context.save();
    context.transform(scale, 0, 0, -scale, left, bottom);
    context.lineWidth = LINE_PX / scale;
    fillPaths(context, this.#terrain);
    const devices = this.#devicesIn(room);
    fillPaths(context, devices.active);
    strokePaths(context, devices.inactive);
    fillMovers(context, this.#platforms, room.platform_offsets, room.platform_angles);
    fillMovers(context, this.#hazards, room.hazard_offsets, room.hazard_angles);
    for (const body of bodies) fillBody(context, body);
    for (const joint of room.joints) drawJoint(context, joint, scale);
    context.restore();

    const labels = room.seats.flatMap(({ id, name }) => {
      const body = bodies.find((candidate) => candidate.id === id);
      if (!body) return [];
      const [x, y] = body.position;
      return { id, name, x: left + x * scale, y: bottom - (y + body.size[1] / 2) * scale - 4 };
    });
    fillLabels(context, labels);
  }
}
