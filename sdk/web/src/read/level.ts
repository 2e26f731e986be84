import type { Device, Joint, Level, LevelObject, Point, Shape } from "../api/level.js";
import type { DeviceStruct, JointStruct, ShapeStruct } from "../engine/bindings.js";
import type { Engine } from "../engine/engine.js";
import { readObjects, readTileLayers, readTilesets } from "./art.js";
import { cornersOf, idOrNull, listOf, roles, type Writable } from "./reading.js";

type WritableShape = Writable<Shape> & { points: Writable<Point>[] };

/** Reads a level once, and then keeps what changes in it up to date. */
export class LevelReader {
  readonly level: Level;
  private readonly shapes: WritableShape[];
  /** Indices into `shapes`. */
  private readonly moving: number[];
  private readonly devices: Writable<Device>[];
  private readonly joints: Writable<Joint>[];

  /** The engine's `state` must be this frame's. */
  constructor(
    private readonly engine: Engine,
    art: string | null,
  ) {
    const { api, client } = engine;
    const { state, shape, joint } = engine.structs;
    const tilesets = readTilesets(engine, art);
    const objects = readObjects(engine, tilesets);
    this.shapes = listOf(
      (index) => api.seamless_shape_at(client, index, shape.address),
      () => shapeOf(shape, objects),
    );
    this.moving = this.shapes.flatMap((each, index) => (each.moving ? [index] : []));
    this.devices = readDevices(engine, objects);
    this.joints = listOf(
      (index) => api.seamless_joint_at(client, index, joint.address),
      () => jointOf(joint, objects),
    );
    this.level = {
      name: engine.memory.text(state.level),
      width: state.levelWidth,
      height: state.levelHeight,
      pixelsPerMetre: state.pixelsPerMetre,
      shapes: this.shapes,
      devices: this.devices,
      joints: this.joints,
      objects,
      tilesets,
      tileLayers: readTileLayers(engine, tilesets),
    };
  }

  refresh(): void {
    const { api, client } = this.engine;
    const { shape, device, joint } = this.engine.structs;
    for (let at = 0; at < this.moving.length; at++) {
      api.seamless_shape_at(client, this.moving[at], shape.address);
      moveShape(this.shapes[this.moving[at]], shape);
    }
    for (let index = 0; index < this.devices.length; index++) {
      api.seamless_device_at(client, index, device.address);
      switchDevice(this.devices[index], device);
    }
    for (let index = 0; index < this.joints.length; index++) {
      api.seamless_joint_at(client, index, joint.address);
      moveJoint(this.joints[index], joint);
    }
  }
}

function shapeOf(shape: ShapeStruct, objects: readonly LevelObject[]): WritableShape {
  return {
    role: roles[shape.role],
    moving: shape.moving !== 0,
    speed: shape.speed,
    points: cornersOf(shape),
    id: idOrNull(shape.id),
    object: objects[shape.object] ?? null,
    angle: 0,
    offsetX: 0,
    offsetY: 0,
    spin: shape.spin,
  };
}

function moveShape(shape: WritableShape, now: ShapeStruct): void {
  const points: Writable<Point>[] = shape.points;
  for (let index = 0; index < points.length; index++) {
    points[index].x = now.x(index);
    points[index].y = now.y(index);
  }
  shape.angle = now.angle;
  shape.offsetX = now.offsetX;
  shape.offsetY = now.offsetY;
}

function readDevices(engine: Engine, objects: readonly LevelObject[]): Writable<Device>[] {
  const { api, client, memory } = engine;
  const { device, shape } = engine.structs;
  const devices = listOf<Writable<Device>>(
    (index) => api.seamless_device_at(client, index, device.address),
    (index) => ({
      active: false,
      changesAt: null,
      changedAt: null,
      by: null,
      index,
      id: device.id,
      role: roles[device.role],
      kind: memory.text(device.kind),
      object: objects[device.object] ?? null,
      x: device.x,
      y: device.y,
      width: device.width,
      height: device.height,
      shapes: listOf(
        (part) => api.seamless_device_shape_at(client, index, part, shape.address),
        () => shapeOf(shape, objects),
      ),
      targets: [],
      startsOff: device.startsOff !== 0,
      surface: roles[device.surface],
      each: device.each !== 0,
      hold: device.hold !== 0,
      time: device.time,
      delay: device.delay,
      respawn: device.respawn,
      speed: device.speed,
      accelerationX: device.accelerationX,
      accelerationY: device.accelerationY,
    }),
  );
  for (const each of devices) {
    each.targets = listOf(
      (at) => api.seamless_device_target_at(client, each.index, at, device.address),
      () => devices[device.index],
    );
  }
  return devices;
}

function switchDevice(device: Writable<Device>, now: DeviceStruct): void {
  device.active = now.active !== 0;
  device.by = idOrNull(now.by);
  // Storing a number beside a null boxes it, so that is done only when it has changed.
  if ((device.changesAt ?? -1) !== now.changesAt) {
    device.changesAt = now.changesAt < 0 ? null : now.changesAt;
  }
  if ((device.changedAt ?? -1) !== now.changedAt) {
    device.changedAt = now.changedAt < 0 ? null : now.changedAt;
  }
}

function jointOf(joint: JointStruct, objects: readonly LevelObject[]): Writable<Joint> {
  return {
    role: roles[joint.role],
    object: objects[joint.object] ?? null,
    first: joint.first,
    second: idOrNull(joint.second),
    inView: false,
    firstX: 0,
    firstY: 0,
    secondX: 0,
    secondY: 0,
    length: joint.length,
    limited: joint.limited !== 0,
    minAngle: joint.minAngle,
    maxAngle: joint.maxAngle,
    spin: joint.spin,
  };
}

function moveJoint(joint: Writable<Joint>, now: JointStruct): void {
  joint.inView = now.inView !== 0;
  joint.firstX = now.firstX;
  joint.firstY = now.firstY;
  joint.secondX = now.secondX;
  joint.secondY = now.secondY;
}
