// The reference room on Colyseus 0.18 + Box2D 3 in WebAssembly. Started by ./run.
// It is given every advantage: merged terrain, no seam filter, and a cheap guess at the ground.
// usage: node server.mjs PORT_FILE
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createHistogram } from 'node:perf_hooks';
import { Room, Server } from '@colyseus/core';
import { MapSchema, ArraySchema, schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import loadBox2D from 'box2d3-wasm';

const b2 = await loadBox2D();

const DT = 1 / 60, TICK_MS = 1000 / 60, MAX_CATCH_UP = 4, MAX_BACKLOG_MS = 250;
const WIDTH = 128, HEIGHT = 32;
const GRAVITY = 40, RUN_SPEED = 10, RUN_ACCEL = 60, JUMP_SPEED = 17;
const LEFT = 1, RIGHT = 2, JUMP = 4, INPUT_MESSAGE = 0;

const Player = schema({ x: t.float32(), y: t.float32(), vx: t.float32(), vy: t.float32() }, 'Player');
const Crate = schema({ x: t.float32(), y: t.float32(), angle: t.float32() }, 'Crate');
const Platform = schema({ x: t.float32(), y: t.float32() }, 'Platform');
const State = schema({ players: t.map(Player), crates: t.array(Crate), platforms: t.array(Platform) }, 'State');

const RUNS = [{ x: 0, y: 0, length: WIDTH, height: 2 }];
for (const x of [0, WIDTH - 1]) RUNS.push({ x, y: 2, length: 1, height: HEIGHT - 2 });
for (let i = 0; i < 30; i++) {
  const tier = Math.floor(i / 5);
  RUNS.push({ x: 4 + (i % 5) * 24 + (tier % 2) * 12, y: 4 + tier * 3, length: 9 + (i % 2), height: 1 });
}

/** @typedef {{ body: any, view: any }} Mirrored A Box2D body and its copy in the state. */
/** @typedef {{ sessionId: string }} Client */

const newCounters = () => ({
  ticks: 0, dropped: 0, inputs: 0, jumps: 0, playerTicks: 0, speedSum: 0,
  latenessUs: createHistogram(), stepUs: createHistogram(),
});
/** @param {number} ms */
const micros = (ms) => Math.max(1, Math.round(ms * 1000));
let counters = newCounters();
const rooms = new Set();

const scratch = new b2.b2Vec2(0, 0);
/** @type {(x: number, y: number) => unknown} */
function vector(x, y) {
  scratch.Set(x, y);
  return scratch;
}

/**
 * @type {(world: unknown, type: string, x: number, y: number, halfWidth: number, halfHeight: number,
 *         isPlayer?: boolean) => unknown}
 */
function createBox(world, type, x, y, halfWidth, halfHeight, isPlayer = false) {
  const def = b2.b2DefaultBodyDef(), shape = b2.b2DefaultShapeDef(), box = b2.b2MakeBox(halfWidth, halfHeight);
  def.type = b2.b2BodyType[`b2_${type}Body`];
  def.position.Set(x, y);
  def.motionLocks.angularZ = isPlayer;
  shape.material.friction = isPlayer ? 0 : 0.6;
  shape.filter.groupIndex = isPlayer ? -1 : 0;
  const body = b2.b2CreateBody(world, def);
  b2.b2CreatePolygonShape(body, shape, box);
  for (const handle of [def, shape, box]) handle.delete();
  return body;
}

/** @param {Mirrored} mirrored */
function copyPosition({ body, view }) {
  const position = b2.b2Body_GetPosition(body);
  view.x = position.x;
  view.y = position.y;
  position.delete();
}

class ReferenceRoom extends Room {
  maxClients = 8;
  players = new Map();
  /** @type {Mirrored[]} */
  crates = [];
  /** @type {Mirrored[]} */
  platforms = [];
  tick = 0;
  deadline = 0;

  onCreate() {
    this.state = new State({ players: new MapSchema(), crates: new ArraySchema(), platforms: new ArraySchema() });
    const def = b2.b2DefaultWorldDef();
    def.gravity.Set(0, -GRAVITY);
    this.world = b2.b2CreateWorld(def);
    def.delete();
    for (const { x, y, length, height } of RUNS) {
      createBox(this.world, 'static', x + length / 2, y + height / 2, length / 2, height / 2);
    }
    for (let i = 0; i < 4; i++) {
      const body = createBox(this.world, 'kinematic', 17 + i * 24, 4.5, 1.5, 0.5);
      this.platforms.push({ body, view: new Platform() });
      this.state.platforms.push(this.platforms[i].view);
    }
    for (let i = 0; i < 8; i++) {
      const body = createBox(this.world, 'dynamic', 12 + i * 15, 2.52, 0.5, 0.5);
      this.crates.push({ body, view: new Crate() });
      this.state.crates.push(this.crates[i].view);
    }
    this.onMessage(INPUT_MESSAGE, (/** @type {Client} */ client, /** @type {unknown} */ buttons) => {
      const player = this.players.get(client.sessionId);
      if (player && Number.isInteger(buttons)) player.buttons = buttons;
      counters.inputs++;
    });

    // setSimulationInterval and patchRate use setInterval, which counts whole
    // milliseconds and drifts. A deadline timer gives a true 60 Hz and 30 Hz.
    this.patchRate = /** @type {number | null} */ (null);
    this.deadline = performance.now() + Math.random() * 2 * TICK_MS;
    this.wake();
    rooms.add(this);
  }

  /** @param {Client} client */
  onJoin(client) {
    const body = createBox(this.world, 'dynamic', 6 + this.players.size * 15, 2.72, 0.4, 0.7, true);
    const view = new Player();
    this.players.set(client.sessionId, { body, view, buttons: 0, jumped: false });
    this.state.players.set(client.sessionId, view);
  }

  /** @param {Client} client */
  onLeave(client) {
    b2.b2DestroyBody(this.players.get(client.sessionId).body);
    this.players.delete(client.sessionId);
    this.state.players.delete(client.sessionId);
  }

  onDispose() {
    clearTimeout(this.timer);
    b2.b2DestroyWorld(this.world);
    rooms.delete(this);
  }

  wake = () => {
    let patchDue = false;
    for (let i = 0; i < MAX_CATCH_UP; i++) {
      const late = performance.now() - this.deadline;
      if (late < 0) break;
      counters.latenessUs.record(micros(late));
      const dropped = late > MAX_BACKLOG_MS ? Math.floor(late / TICK_MS) : 0;
      counters.dropped += dropped;
      this.deadline += (1 + dropped) * TICK_MS;
      this.step();
      patchDue ||= this.tick % 2 === 0;
    }
    if (patchDue) this.broadcastPatch();
    this.timer = setTimeout(this.wake, Math.max(1, Math.ceil(this.deadline - performance.now())));
  };

  step() {
    const started = performance.now();
    for (const player of this.players.values()) {
      const { body, buttons } = player;
      const v = b2.b2Body_GetLinearVelocity(body);
      const target = RUN_SPEED * ((buttons & RIGHT ? 1 : 0) - (buttons & LEFT ? 1 : 0));
      const x = v.x + Math.max(-RUN_ACCEL * DT, Math.min(RUN_ACCEL * DT, target - v.x));
      const held = (buttons & JUMP) !== 0; // one jump per press
      const jumps = held && !player.jumped && Math.abs(v.y) < 0.05;
      player.jumped = held && (player.jumped || jumps);
      if (jumps) counters.jumps++;
      counters.playerTicks++;
      counters.speedSum += Math.abs(v.x);
      b2.b2Body_SetLinearVelocity(body, vector(x, jumps ? JUMP_SPEED : v.y));
      v.delete();
    }
    const sway = vector(2 * Math.sin(this.tick * DT), 0);
    for (const { body } of this.platforms) b2.b2Body_SetLinearVelocity(body, sway);
    b2.b2World_Step(this.world, DT, 4);
    this.tick++;
    counters.ticks++;
    counters.stepUs.record(micros(performance.now() - started));
  }

  onBeforePatch() {
    for (const player of this.players.values()) {
      copyPosition(player);
      const v = b2.b2Body_GetLinearVelocity(player.body);
      player.view.vx = v.x;
      player.view.vy = v.y;
      v.delete();
    }
    for (const crate of this.crates) {
      copyPosition(crate);
      const rotation = b2.b2Body_GetRotation(crate.body);
      crate.view.angle = b2.b2Rot_GetAngle(rotation);
      rotation.delete();
    }
    this.platforms.forEach(copyPosition);
  }
}

// GET /sample: CPU totals from /proc, and the counters since the last sample.
/**
 * @param {import('node:http').IncomingMessage} request
 * @param {import('node:http').ServerResponse} response
 */
function sample(request, response) {
  if (request.url !== '/sample') return response.writeHead(404).end();
  const stat = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  const { latenessUs, stepUs, ...counts } = counters;
  counters = newCounters();
  response.end(JSON.stringify({
    ...counts,
    rooms: rooms.size,
    wallS: performance.now() / 1000,
    userS: Number(stat[11]) / 100, // USER_HZ
    sysS: Number(stat[12]) / 100,
    runQueueS: Number(readFileSync('/proc/self/schedstat', 'utf8').split(' ')[1]) / 1e9,
    rssMiB: process.memoryUsage.rss() / 2 ** 20,
    lateP50Ms: latenessUs.percentile(50) / 1000,
    lateP99Ms: latenessUs.percentile(99) / 1000,
    stepP50Us: stepUs.percentile(50),
  }));
}

const http = createServer(), samples = createServer(sample);
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
await new Promise((resolve) => samples.listen(0, '127.0.0.1', () => resolve(null)));
server.define('reference', ReferenceRoom);
await server.listen(0, '127.0.0.1');
const ports = [http, samples].map((each) => /** @type {import('node:net').AddressInfo} */ (each.address()).port);
writeFileSync(process.argv[2], `${ports.join(',')}\n`);
