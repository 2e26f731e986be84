// The parts of a level that come and go, each with its state and its timing.
import type { Device, Game } from "seamless-client";
import { type Box, boxAround, clamp, firstStep, Outline, scatter, wrap } from "../geometry.js";
import * as palette from "../palette.js";
import type { Pen } from "../pen.js";
import type { Art } from "./art.js";
import { paintArrows, paintSpikes } from "./fixtures.js";
import { paintToken } from "./tokens.js";

export interface ShownDevice {
  readonly device: Device;
  readonly box: Box;
  readonly outlines: readonly Outline[];
  /** A switch and its targets share one. */
  readonly circuit: palette.Tint;
  readonly hangs: boolean;
}

/** How long a device takes to come or go. */
const changeSeconds = 0.15;

export function showDevices(
  devices: readonly Device[],
  hangs: (box: Box) => boolean,
): ShownDevice[] {
  const circuits = new Map<Device, palette.Tint>();
  let count = 0;
  for (const device of devices.filter(({ targets }) => targets.length > 0)) {
    const tint =
      circuits.get(device.targets[0]) ?? palette.circuits[count++ % palette.circuits.length];
    for (const each of [device, ...device.targets]) circuits.set(each, circuits.get(each) ?? tint);
  }
  return devices.map((device) => {
    const box = boxAround(device.x, device.y, device.width, device.height);
    return {
      device,
      box,
      outlines: device.shapes.map(({ points }) => new Outline(points)),
      circuit: circuits.get(device) ?? palette.conveyor,
      hangs: device.role === "hazard" && hangs(box),
    };
  });
}

export function paintDevice(pen: Pen, shown: ShownDevice, game: Game, art: Art): void {
  if (!pen.seesBox(shown.box, 1.5)) return;
  const { device } = shown;
  const left =
    device.changesAt === null ? Infinity : (device.changesAt - game.tick) / game.tickRate;
  const age = device.changedAt === null ? Infinity : (game.tick - device.changedAt) / game.tickRate;
  if (device.role === "switch") return paintSwitch(pen, shown, left, art);
  if (!device.active) paintAbsent(pen, shown, left, age);

  const change = clamp(age / changeSeconds, 0, 1);
  const presence = device.active ? 0.4 + 0.6 * change : device.role === "gate" ? 1 - change : 0;
  if (presence === 0) return;
  const isGoing = device.role === "crumble" && left !== Infinity;
  if (isGoing) pen.place(0.05 * Math.sin(pen.seconds * 70 + device.x), 0);
  pen.fade(presence);
  if (!art.paintPart(pen, device.id)) paintPresent(pen, shown);
  pen.fade(1);
  if (isGoing) pen.inMetres();
}

function paintPresent(pen: Pen, { device, outlines, circuit, hangs }: ShownDevice): void {
  const { role, x, y } = device;
  if (role === "pickup") {
    const radius = Math.min(device.width, device.height) * 0.48;
    return paintToken(pen, device.kind, x, y + 0.07 * Math.sin(pen.seconds * 3 + x), radius);
  }
  for (const outline of outlines) {
    if (role === "gate") paintGate(pen, outline, circuit);
    else if (role === "wind") paintWind(pen, outline, device);
    else if (role === "hazard") paintSpikes(pen, outline, hangs);
    else if (role === "breakable") paintBricks(pen, outline, palette.breakable, 0.5);
    else paintBricks(pen, outline, device.surface === "ice" ? palette.ice : palette.crumble, 1);
    paintArrows(pen, outline.box, device.surface, device.speed);
  }
}

/** Where something that is away may come back, and how soon. */
function paintAbsent(pen: Pen, shown: ShownDevice, left: number, age: number): void {
  const { role, x, y } = shown.device;
  const isSwitched = role === "gate" || role === "wind" || role === "hazard";
  if (!isSwitched && left === Infinity) return;
  const waited = left === Infinity || age === Infinity ? 0 : clamp(age / (age + left) || 0, 0, 1);
  const tint = isSwitched ? shown.circuit : palette.crumble;
  pen.fade(0.35);
  if (role === "pickup") pen.ring(palette.coin.light, 0.07, x, y, 0.2, waited);
  else for (const { path } of shown.outlines) pen.stroke(tint.base, 0.05, path);
  pen.fade(0.35 * waited ** 3);
  if (role !== "pickup") for (const { path } of shown.outlines) pen.fill(tint.base, path);
  pen.fade(1);
}

function paintSwitch(
  pen: Pen,
  { device, box, circuit }: ShownDevice,
  left: number,
  art: Art,
): void {
  const { x, width, height, active } = device;
  pen.fade(active ? 0.5 : 1);
  if (!art.paintPart(pen, device.id)) {
    const unit = Math.min(height, 1);
    pen.fade(active ? 0.25 : 0.08);
    pen.rounded(circuit.base, box.left, box.bottom, width, height, 0.15);
    pen.fade(1);
    const rise = unit * (active ? 0.24 : 0.48);
    pen.rounded(
      active ? circuit.light : circuit.base,
      x - width * 0.35,
      box.bottom,
      width * 0.7,
      rise,
      0.14,
    );
    pen.stroke(circuit.dark, 0.05);
    pen.rounded(palette.machine.base, box.left, box.bottom, width, unit * 0.16, 0.06);
  }
  pen.fade(1);
  const sign = box.top + 0.55;
  const needsPickup = !active && device.kind !== "";
  const isTiming = active && device.time > 0 && left !== Infinity;
  if (needsPickup || isTiming) pen.oval(palette.ink, x, sign, 0.42);
  if (needsPickup) paintToken(pen, device.kind, x, sign, 0.26);
  if (isTiming) pen.ring(circuit.base, 0.14, x, sign, 0.24, clamp(left / device.time, 0, 1));
}

function paintGate(pen: Pen, { box, path, isBox }: Outline, circuit: palette.Tint): void {
  pen.fill(palette.machine.dark, path);
  const last = Math.min(box.right - 0.1, pen.view.right);
  const first = firstStep(Math.max(box.left, pen.view.left), 1 / 3, box.left + 1 / 6);
  for (let x = first; isBox && x < last; x += 1 / 3) {
    pen.rectangle(circuit.base, x - 0.05, box.bottom, 0.1, box.top - box.bottom);
  }
  pen.stroke(circuit.dark, 0.16, path);
  pen.stroke(circuit.light, 0.06, path);
}

/** Cracks tell them from terrain that lasts. `course` is the height of a row. */
function paintBricks(pen: Pen, outline: Outline, tint: palette.Tint, course: number): void {
  const { box, path, isBox } = outline;
  const { context, view } = pen;
  pen.fill(tint.base, path);
  if (isBox) {
    pen.rectangle(tint.light, box.left, box.top - 0.12, box.right - box.left, 0.12);
    context.beginPath();
    const firstRow = Math.max(Math.floor((box.top - view.top) / course), 0);
    for (
      let row = firstRow;
      box.top - row * course > Math.max(box.bottom, view.bottom) + 0.05;
      row++
    ) {
      const top = box.top - row * course;
      const height = Math.min(course, top - box.bottom);
      context.moveTo(box.left, top);
      context.lineTo(box.right, top);
      const first = firstStep(Math.max(box.left, view.left), 1, box.left + (row % 2 ? 0.75 : 0.35));
      for (let x = first; x < Math.min(box.right - 0.2, view.right); x++) {
        context.moveTo(x, top);
        context.lineTo(x + 0.16, top - height * 0.35);
        context.lineTo(x - 0.08, top - height * 0.65);
        context.lineTo(x + 0.08, top - height);
      }
    }
    pen.stroke(tint.dark, 0.045);
  }
  pen.stroke(tint.dark, 0.06, path);
}

/** Streaks that blow through it. */
function paintWind(pen: Pen, { box, path }: Outline, wind: Device): void {
  const strength = Math.sqrt(wind.accelerationX ** 2 + wind.accelerationY ** 2) || 1;
  const wayX = wind.accelerationX / strength;
  const wayY = wind.accelerationY / strength;
  const width = box.right - box.left;
  const height = box.top - box.bottom;
  pen.fade(0.1);
  pen.fill(palette.white, path);
  for (let index = 0; index < Math.min(width * height * 0.5 + 2, 80); index++) {
    const gone = pen.seconds * (4 + 4 * scatter(index, 5));
    const across = wrap(scatter(index, 1) + (gone * wayX) / width, 1);
    const up = wrap(scatter(index, 2) + (gone * wayY) / height, 1);
    const x = box.left + across * width;
    const y = box.bottom + up * height;
    pen.fade(0.6 * Math.min(1, 6 * Math.min(across, 1 - across, up, 1 - up)));
    pen.line(
      palette.white,
      0.06,
      x - wayX * 0.35,
      y - wayY * 0.35,
      x + wayX * 0.35,
      y + wayY * 0.35,
    );
  }
  pen.fade(1);
}
