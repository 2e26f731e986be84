import { tintOfPlayer } from "../paint/actors/looks.js";
import { clamp } from "../paint/geometry.js";
import * as palette from "../paint/palette.js";
import { type Kind, Particles } from "../paint/particles.js";
import { type Body, type EventNotice, type EventType, type Game, maxPlayers } from "seamless-client";
import type { Sound } from "../sound/recipes.js";
import type { Speaker } from "../sound/speaker.js";
import type { Camera } from "./camera.js";

interface Effect {
  sound: Sound;
  kind: Kind;
  /** The player's own, if none is given. */
  colour?: string;
  count: number;
  speed: number;
  atFeet?: boolean;
  /** The radius of a ring, and how far the camera shakes for the followed player. */
  wave?: number;
  shake?: number;
}

const { white } = palette;
const effects: Partial<Record<EventType, Effect>> = {
  jump: { sound: "jump", kind: "puff", colour: white, count: 5, speed: 4, atFeet: true },
  dash: { sound: "dash", kind: "puff", colour: white, count: 6, speed: 5, wave: 1 },
  bounce: {
    sound: "bounce",
    kind: "spark",
    colour: palette.bounce.base,
    count: 12,
    speed: 7,
    atFeet: true,
  },
  died: { sound: "died", kind: "spark", count: 26, speed: 10, wave: 1.5, shake: 0.3 },
  respawn: { sound: "respawn", kind: "puff", colour: white, count: 8, speed: 5, wave: 1.2 },
  checkpoint: {
    sound: "checkpoint",
    kind: "confetti",
    colour: palette.mint.base,
    count: 12,
    speed: 7,
  },
  finish: { sound: "finish", kind: "confetti", count: 48, speed: 14, wave: 3 },
  teleported: {
    sound: "teleport",
    kind: "spark",
    colour: palette.teleport.base,
    count: 16,
    speed: 6,
    wave: 1.5,
  },
  touched: { sound: "bump", kind: "puff", colour: white, count: 0, speed: 0 },
  pickup: {
    sound: "pickup",
    kind: "spark",
    colour: palette.coin.light,
    count: 8,
    speed: 5,
    wave: 0.7,
  },
  switched: { sound: "click", kind: "spark", colour: white, count: 8, speed: 4, wave: 1 },
  crumbled: { sound: "crumble", kind: "spark", colour: palette.crumble.base, count: 9, speed: 3 },
  broken: {
    sound: "smash",
    kind: "spark",
    colour: palette.breakable.base,
    count: 24,
    speed: 9,
    shake: 0.2,
  },
};

const largestWave = 16;
/** In metres from the middle of the screen. */
const earshot = 26;

/** The particles, sounds and shakes that go with what happens. */
export class Effects {
  readonly particles = new Particles();
  /** Whose sounds are the loudest. */
  followed: number | null = null;

  constructor(
    private readonly game: Game,
    private readonly camera: Camera,
    private readonly speaker: Speaker,
  ) {}

  mark(notice: EventNotice): void {
    const { event, body, x, y } = notice;
    if (this.nearness(x, y) === 0 && body !== this.followed) return;
    if (event === "emitted") return this.markEmitted(notice);
    const effect = effects[event];
    if (!effect || (event === "touched" && body !== this.followed)) return;
    const isPlayer = body !== null && body < maxPlayers;
    const colour = effect.colour ?? (isPlayer ? tintOfPlayer(this.game, body).base : white);
    const drop = effect.atFeet && body !== null ? (this.game.body(body)?.height ?? 0) / 2 : 0;
    this.particles.burst(effect.kind, colour, x, y - drop, effect.count, effect.speed);
    if (effect.wave) this.particles.wave(colour, x, y, effect.wave);
    if (effect.shake && body === this.followed) this.camera.shake(effect.shake);
    this.sound(effect.sound, body, x, y);
  }

  /** `landing` is the speed at which it has just met the ground, or 0. */
  trail(body: Body, tint: palette.Tint, landing: number, elapsed: number): void {
    const feet = body.y - body.height / 2;
    if (landing > 6) {
      this.particles.burst("puff", white, body.x, feet, 6, Math.min(landing * 0.4, 8));
      if (body.id === this.followed) this.sound("land", body.id, body.x, body.y);
    }
    const isRunning = body.grounded && body.steering && Math.abs(body.velocityX) > 6;
    if (body.dashing && Math.random() < elapsed * 90) {
      this.particles.burst("puff", tint.light, body.x, feet + Math.random() * body.height, 1, 1);
    } else if ((isRunning || body.wallSliding) && Math.random() < elapsed * 8) {
      this.particles.burst("puff", white, body.x, feet + 0.1, 1, 1);
    }
  }

  private markEmitted({ label, subject, body, x, y }: EventNotice): void {
    const isBlast = subject >= 1 && subject <= largestWave;
    const kind = label.startsWith("confetti") ? "confetti" : "spark";
    this.particles.burst(kind, palette.tintOfName(label).base, x, y, 14, 7);
    this.sound(isBlast ? "blast" : "pop", body, x, y);
    if (!isBlast) return;
    this.particles.wave(white, x, y, subject);
    this.particles.burst(
      "spark",
      palette.platform.base,
      x,
      y,
      Math.min(7 * subject, 50),
      4 * subject,
    );
    this.camera.shake(Math.min(0.06 * subject, 0.3) * this.nearness(x, y) ** 3);
  }

  private nearness(x: number, y: number): number {
    const distance = Math.sqrt((x - this.camera.x) ** 2 + (y - this.camera.y) ** 2);
    return Math.max(1 - distance / earshot, 0);
  }

  private sound(sound: Sound, body: number | null, x: number, y: number): void {
    if (body === this.followed) return this.speaker.play(sound);
    const volume = this.nearness(x, y) ** 2 * (body === null ? 0.7 : 0.3);
    if (volume > 0.03) this.speaker.play(sound, volume, clamp((x - this.camera.x) / 16, -1, 1));
  }
}
