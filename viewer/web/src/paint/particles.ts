import { reducedMotion } from "../dom.js";
import { turn } from "./geometry.js";
import { gold, white } from "./palette.js";
import type { Pen } from "./pen.js";

const most = 512;

/** A puff floats, a spark falls, confetti flutters, and a wave is a ring that spreads. */
export type Kind = "puff" | "spark" | "confetti" | "wave";

const lifeSeconds = { puff: 0.4, spark: 0.6, confetti: 1.6, wave: 0.35 };
const gravity = { puff: -2, spark: 18, confetti: 7, wave: 0 };
const drag = { puff: 6, spark: 1.5, confetti: 2.5, wave: 0 };

class Particle {
  kind: Kind = "puff";
  colour = white;
  x = 0.5;
  y = 0.5;
  velocityX = 0.5;
  velocityY = 0.5;
  size = 0.5;
  /** From 0 to 1, when it has gone. */
  age = 1.5;
}

/** A fixed pool, in which a new particle takes the place of the oldest. */
export class Particles {
  private readonly pool = Array.from({ length: most }, () => new Particle());
  private next = 0;

  clear(): void {
    for (const particle of this.pool) particle.age = 1;
  }

  burst(kind: Kind, colour: string, x: number, y: number, count: number, speed: number): void {
    for (let index = 0; index < (reducedMotion.matches ? count >> 2 : count); index++) {
      const particle = this.add(kind, colour, x, y, 0.6 + 0.6 * Math.random());
      const angle = Math.random() * turn;
      const pace = speed * (0.35 + 0.65 * Math.random());
      particle.velocityX = Math.cos(angle) * pace;
      particle.velocityY =
        kind === "puff" ? Math.sin(angle) * pace * 0.3 : (Math.sin(angle) + 0.5) * pace;
      particle.age = 0.3 * Math.random();
    }
  }

  wave(colour: string, x: number, y: number, radius: number): void {
    this.add("wave", colour, x, y, radius);
  }

  update(elapsed: number): void {
    for (const particle of this.pool) {
      if (particle.age >= 1) continue;
      const kept = Math.exp(-drag[particle.kind] * elapsed);
      particle.velocityX *= kept;
      particle.velocityY = particle.velocityY * kept - gravity[particle.kind] * elapsed;
      particle.x += particle.velocityX * elapsed;
      particle.y += particle.velocityY * elapsed;
      particle.age += elapsed / lifeSeconds[particle.kind];
    }
  }

  paint(pen: Pen): void {
    for (const { kind, colour, x, y, size, age } of this.pool) {
      if (age >= 1 || !pen.sees(x, y, size)) continue;
      if (kind === "wave") {
        pen.fade(0.3 * (1 - age));
        pen.oval(size > 1.5 ? gold.base : colour, x, y, size * Math.sqrt(age));
        pen.fade(1 - age);
        pen.stroke(colour, 0.04 + 0.2 * (1 - age));
      } else if (kind === "confetti") {
        const flutter = 0.22 * Math.sin(age * 25 + size * 40);
        pen.fade(Math.min(4 * (1 - age), 1));
        pen.rectangle(colour, x, y - flutter / 2, 0.2 * size, flutter);
      } else {
        pen.fade(kind === "puff" ? 0.55 * (1 - age) : 1);
        pen.oval(colour, x, y, size * (kind === "puff" ? 0.12 + 0.16 * age : 0.15 * (1 - age)));
      }
    }
    pen.fade(1);
  }

  private add(kind: Kind, colour: string, x: number, y: number, size: number): Particle {
    const particle = this.pool[this.next];
    this.next = (this.next + 1) % most;
    particle.kind = kind;
    particle.colour = colour;
    particle.x = x;
    particle.y = y;
    particle.size = size;
    particle.velocityX = particle.velocityY = particle.age = 0;
    return particle;
  }
}
