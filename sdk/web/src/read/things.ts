// Classes, bodies, their fields, and players.
import type { LevelObject } from "../api/level.js";
import type { Body, BodyShape, Field, FieldValue, Motion, Player, ThingClass, ThingId } from "../api/things.js";
import { BodyCodes, type BodyStruct, maxPlayers, noBody, noObject } from "../engine/bindings.js";
import type { Engine } from "../engine/engine.js";
import { audiences, bodyShapes, cornersOf, idOrNull, listOf, motions, valueTypes } from "./reading.js";

export function readClasses(engine: Engine): ThingClass[] {
  const { api, client, memory } = engine;
  const { class: found, field } = engine.structs;
  return listOf(
    (index) => api.seamless_class_at(client, index, found.address),
    (index) => ({
      index,
      name: memory.text(found.name),
      shape: bodyShapes[found.shape],
      motion: motions[found.motion],
      sensor: found.sensor !== 0,
      width: found.width,
      height: found.height,
      gravityScale: found.gravityScale,
      points: cornersOf(found),
      fields: listOf(
        (slot) => api.seamless_field_at(client, index, slot, field.address),
        () => ({
          name: memory.text(field.name),
          type: valueTypes[field.type] as Field["type"],
          seenBy: audiences[field.seenBy],
          min: field.min,
          max: field.max,
          precision: field.precision,
          initial: field.initial,
        }),
      ),
    }),
  );
}

/** Its measures start as NaN, so that V8 gives each a slot that it rewrites in place. */
class DrawnBody implements Body {
  readonly isPlayer: boolean;
  class!: ThingClass;
  generation = 0;
  x = NaN;
  y = NaN;
  velocityX = NaN;
  velocityY = NaN;
  shape: BodyShape = "box";
  width = NaN;
  height = NaN;
  angle = NaN;
  spin = NaN;
  motion: Motion = "free";
  tag = 0;
  owner: number | null = null;
  object: LevelObject | null = null;
  warps = 0;
  grounded = false;
  facingLeft = false;
  dashing = false;
  wallSliding = false;
  climbing = false;
  frozen = false;
  passingThrough = false;
  steering = false;

  constructor(readonly id: number) {
    this.isPlayer = id < maxPlayers;
  }
}

function move(body: DrawnBody, now: BodyStruct): void {
  body.generation = now.generation;
  body.x = now.x;
  body.y = now.y;
  body.velocityX = now.velocityX;
  body.velocityY = now.velocityY;
  body.shape = bodyShapes[now.shape];
  body.width = now.width;
  body.height = now.height;
  body.angle = now.angle;
  body.spin = now.spin;
  body.motion = motions[now.motion];
  body.tag = now.tag;
  body.owner = idOrNull(now.owner);
  body.warps = now.warps;
  const { flags } = now;
  body.grounded = (flags & BodyCodes.grounded) !== 0;
  body.facingLeft = (flags & BodyCodes.facingLeft) !== 0;
  body.dashing = (flags & BodyCodes.dashing) !== 0;
  body.wallSliding = (flags & BodyCodes.wallSliding) !== 0;
  body.climbing = (flags & BodyCodes.climbing) !== 0;
  body.frozen = (flags & BodyCodes.frozen) !== 0;
  body.passingThrough = (flags & BodyCodes.passingThrough) !== 0;
  body.steering = (flags & BodyCodes.steering) !== 0;
}

export class BodyReader {
  readonly bodies: Body[] = [];
  private readonly byId = new Map<number, DrawnBody>();
  /** What fields have named. */
  private readonly named = new Map<number, ThingId>();

  refresh(engine: Engine, classes: readonly ThingClass[], objects: readonly LevelObject[]): void {
    const { api, client } = engine;
    const now = engine.structs.body;
    let count = 0;
    for (; api.seamless_body_at(client, count, now.address); count++) {
      let body = this.byId.get(now.id);
      if (!body) this.byId.set(now.id, (body = new DrawnBody(now.id)));
      move(body, now);
      body.class = classes[now.classId];
      body.object = now.object === noObject ? null : objects[now.object];
      this.bodies[count] = body;
    }
    this.bodies.length = count;
  }

  find(engine: Engine, id: number): Body | null {
    const isInView = engine.api.seamless_get_body(engine.client, id, engine.structs.body.address);
    return isInView ? (this.byId.get(id) ?? null) : null;
  }

  field(engine: Engine, id: number, name: string): FieldValue | undefined {
    const { api, client, memory } = engine;
    const { value } = engine.structs;
    if (!api.seamless_get_field(client, id, memory.name(name), value.address)) return undefined;
    switch (valueTypes[value.type]) {
      case "flag":
        return value.integer !== 0;
      case "text":
        return memory.text(value.text, value.textSize);
      case "thing":
        return value.body === noBody ? null : this.thingId(value.body, value.generation);
      default:
        return value.number;
    }
  }

  private thingId(id: number, generation: number): ThingId {
    let thing = this.named.get(id);
    if (thing?.generation !== generation) this.named.set(id, (thing = { id, generation }));
    return thing;
  }
}

/** `known` itself, unless they have changed. */
export function readPlayers(engine: Engine, known: readonly Player[]): readonly Player[] {
  const { api, client, memory } = engine;
  const { player } = engine.structs;
  let count = 0;
  for (; api.seamless_player_at(client, count, player.address); count++) {
    const was = count < known.length ? known[count] : null;
    const isSame = was?.id === player.id && was.isBot === (player.isBot !== 0);
    if (!isSame || was.name !== memory.text(player.name)) return listPlayers(engine);
  }
  return count === known.length ? known : listPlayers(engine);
}

function listPlayers(engine: Engine): Player[] {
  const { player } = engine.structs;
  return listOf(
    (index) => engine.api.seamless_player_at(engine.client, index, player.address),
    () => playerOf(engine),
  );
}

export function playerOf(engine: Engine): Player {
  const { id, name, isBot } = engine.structs.player;
  return { id, name: engine.memory.text(name), isBot: isBot !== 0 };
}
