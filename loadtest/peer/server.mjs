// The reference room on Colyseus + planck. Started by ./run.
// usage: node server.mjs PORT_FILE
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createHistogram } from 'node:perf_hooks';
import { Room, Server } from '@colyseus/core';
import { MapSchema, ArraySchema, schema } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { Box, Settings, World, WorldManifold } from 'planck';

const DT = 1 / 60, TICK_MS = 1000 / 60, MAX_CATCH_UP = 4, MAX_BACKLOG_MS = 250;
const WIDTH = 128, HEIGHT = 32;
const GRAVITY = 40, RUN_SPEED = 10, RUN_ACCEL = 60, JUMP_SPEED = 17;
const LEFT = 1, RIGHT = 2, JUMP = 4, INPUT_MESSAGE = 0;
const PLAYER = 'player';

const Player = schema({ x: 'float32', y: 'float32', vx: 'float32', vy: 'float32' });
const Crate = schema({ x: 'float32', y: 'float32', angle: 'float32' });
const Platform = schema({ x: 'float32', y: 'float32' });
const State = schema({ players: { map: Player }, crates: [Crate], platforms: [Platform] });

// The level as horizontal runs of tiles: 601 tiles in 92 boxes.
const RUNS = [{ x: 0, y: 0, length: WIDTH }, { x: 0, y: 1, length: WIDTH }];
for (let y = 2; y < HEIGHT; y++) RUNS.push({ x: 0, y, length: 1 }, { x: WIDTH - 1, y, length: 1 });
for (let i = 0; i < 30; i++) {
  const tier = Math.floor(i / 5);
  RUNS.push({ x: 4 + (i % 5) * 24 + (tier % 2) * 12, y: 4 + tier * 3, length: 9 + (i % 2) });
}

/** @typedef {{ body: any, view: any }} Mirrored A planck body and its copy in the state. */
/** @typedef {{ sessionId: string }} Client */

const newCounters = () => ({
  ticks: 0, dropped: 0, inputs: 0, jumps: 0, playerTicks: 0, speedSum: 0, ghosts: 0,
  latenessUs: createHistogram(), stepUs: createHistogram(),
});
/** @param {number} ms */
const micros = (ms) => Math.max(1, Math.round(ms * 1000));
let counters = newCounters();
const rooms = new Set();

// Ghost filter: skip, for one step, a face contact that opposes the player's
// motion and is shorter than four times the solver's slop.
const scratch = new WorldManifold();
/** @param {any} contact */
function filterGhosts(contact) {
  if (contact.getManifold().pointCount < 2) return;
  const a = contact.getFixtureA().getBody(), b = contact.getFixtureB().getBody();
  const player = a.getUserData() === PLAYER ? a : b.getUserData() === PLAYER ? b : null;
  if (!player) return;
  const { normal, points: [p, q] } = contact.getWorldManifold(scratch);
  const v = player.getLinearVelocity();
  const approach = (normal.x * v.x + normal.y * v.y) * (player === a ? 1 : -1);
  if (approach >= 0 && (p.x - q.x) ** 2 + (p.y - q.y) ** 2 < (4 * Settings.linearSlop) ** 2) {
    contact.setEnabled(false);
    counters.ghosts++;
  }
}

/** @param {any} body */
function isGrounded(body) {
  for (let edge = body.getContactList(); edge; edge = edge.next) {
    const { contact } = edge;
    if (!contact.isTouching() || !contact.isEnabled()) continue;
    const sign = contact.getFixtureA().getBody() === body ? -1 : 1;
    if (contact.getWorldManifold(scratch).normal.y * sign > 0.7) return true;
  }
  return false;
}

/** @param {Mirrored} mirrored */
function copyPosition({ body, view }) {
  const { x, y } = body.getPosition();
  view.x = Math.fround(x); // rounded first, so that an unchanged float32 is not sent again
  view.y = Math.fround(y);
}

class ReferenceRoom extends Room {
  maxClients = 8;
  world = new World({ gravity: { x: 0, y: -GRAVITY } });
  players = new Map();
  /** @type {Mirrored[]} */
  crates = [];
  /** @type {Mirrored[]} */
  platforms = [];
  tick = 0;
  deadline = 0;

  onCreate() {
    this.state = new State({ players: new MapSchema(), crates: new ArraySchema(), platforms: new ArraySchema() });
    const ground = this.world.createBody();
    for (const { x, y, length } of RUNS) {
      ground.createFixture(new Box(length / 2, 0.5, { x: x + length / 2, y: y + 0.5 }, 0), { friction: 0.6 });
    }
    for (let i = 0; i < 4; i++) {
      const body = this.world.createKinematicBody({ position: { x: 17 + i * 24, y: 4.5 } });
      body.createFixture(new Box(1.5, 0.5), { friction: 0.6 });
      this.platforms.push({ body, view: new Platform() });
      this.state.platforms.push(this.platforms[i].view);
    }
    for (let i = 0; i < 8; i++) {
      const body = this.world.createDynamicBody({ position: { x: 12 + i * 15, y: 2.52 } });
      body.createFixture(new Box(0.5, 0.5), { density: 1, friction: 0.6 });
      this.crates.push({ body, view: new Crate() });
      this.state.crates.push(this.crates[i].view);
    }
    this.world.on('pre-solve', filterGhosts);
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
    const body = this.world.createDynamicBody({
      position: { x: 6 + this.players.size * 15, y: 2.72 }, fixedRotation: true, userData: PLAYER,
    });
    body.createFixture(new Box(0.4, 0.7), { density: 1, friction: 0, filterGroupIndex: -1 });
    const view = new Player();
    this.players.set(client.sessionId, { body, view, buttons: 0, jumped: false });
    this.state.players.set(client.sessionId, view);
  }

  /** @param {Client} client */
  onLeave(client) {
    this.world.destroyBody(this.players.get(client.sessionId).body);
    this.players.delete(client.sessionId);
    this.state.players.delete(client.sessionId);
  }

  onDispose() {
    clearTimeout(this.timer);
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
      const v = body.getLinearVelocity();
      const target = RUN_SPEED * ((buttons & RIGHT ? 1 : 0) - (buttons & LEFT ? 1 : 0));
      const x = v.x + Math.max(-RUN_ACCEL * DT, Math.min(RUN_ACCEL * DT, target - v.x));
      const held = (buttons & JUMP) !== 0; // one jump per press
      const jumps = held && !player.jumped && isGrounded(body);
      player.jumped = held && (player.jumped || jumps);
      if (jumps) counters.jumps++;
      counters.playerTicks++;
      counters.speedSum += Math.abs(v.x);
      body.setLinearVelocity({ x, y: jumps ? JUMP_SPEED : v.y });
    }
    const sway = { x: 2 * Math.sin(this.tick * DT), y: 0 };
    for (const { body } of this.platforms) body.setLinearVelocity(sway);
    this.world.step(DT, 8, 3);
    this.tick++;
    counters.ticks++;
    counters.stepUs.record(micros(performance.now() - started));
  }

  onBeforePatch() {
    for (const player of this.players.values()) {
      copyPosition(player);
      const v = player.body.getLinearVelocity();
      player.view.vx = Math.fround(v.x);
      player.view.vy = Math.fround(v.y);
    }
    for (const crate of this.crates) {
      copyPosition(crate);
      crate.view.angle = Math.fround(crate.body.getAngle());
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

const http = createServer(sample);
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
server.define('reference', ReferenceRoom);
await server.listen(0, '127.0.0.1');
const { port } = /** @type {import('node:net').AddressInfo} */ (http.address());
writeFileSync(process.argv[2], `${port}\n`);
