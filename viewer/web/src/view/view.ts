import { clamp, middleX } from "../paint/geometry.js";
import { loadImages } from "../paint/level/art.js";
import { Scenery } from "../paint/level/scenery.js";
import { white } from "../paint/palette.js";
import type { Pen } from "../paint/pen.js";
import type { Body, Game, Level, Notice } from "seamless-client";
import type { Speaker } from "../sound/speaker.js";
import { Camera } from "./camera.js";
import { Cast } from "./cast.js";
import { Effects } from "./effects.js";
import type { Roster } from "./roster.js";
import type { Screen } from "./screen.js";

/** The picture of one game, live or replayed. */
export class View {
  private readonly camera: Camera;
  private readonly effects: Effects;
  private readonly cast: Cast;
  private scenery: Scenery | undefined;

  constructor(
    private readonly game: Game,
    private readonly roster: Roster,
    private readonly screen: Screen,
    speaker: Speaker,
  ) {
    this.camera = new Camera(screen);
    this.effects = new Effects(game, this.camera, speaker);
    this.cast = new Cast(game, roster, this.effects);
  }

  hear(notice: Notice): void {
    if (notice.kind === "stage") this.effects.particles.clear();
    // What happened while the tab was hidden is not acted out when it comes back.
    if (notice.kind === "event" && this.game.tick - notice.tick < this.game.tickRate) {
      this.effects.mark(notice);
    }
  }

  /** The camera moves in real time, and all else at `pace` times that. */
  paint(elapsed: number, pace: number, aim: number): void {
    const { game, camera, roster } = this;
    const { pen } = this.screen;
    // While a level downloads, the last one stays behind the banner.
    if (game.level && game.level !== this.scenery?.level) this.enter(game.level);
    if (!this.scenery) return;
    const { level, art } = this.scenery;
    const followed = roster.followed === null ? null : game.body(roster.followed);
    const racer = followed ? roster.race?.racers.get(followed.id) : undefined;
    this.effects.followed = roster.followed;
    this.effects.particles.update(elapsed * pace);
    camera.update(level, followed, elapsed);

    this.screen.paint(this.scenery, camera.x, camera.y, game.tick / game.tickRate);
    this.scenery.paintLive(pen, racer?.checkpoints ?? 0);
    this.cast.paint(pen, art, followed, elapsed * pace);
    this.effects.particles.paint(pen);
    if (game.me && game.controls.usesAim) paintPointer(pen, game.me, aim, 1.6, 0.9);
    if (followed && racer) paintWay(pen, followed, this.scenery, racer.checkpoints);
  }

  /** Play starts at once among shapes, and the art takes their place when it arrives. */
  private enter(level: Level): void {
    const bare = (this.scenery = new Scenery(this.game, level, new Map()));
    void loadImages(level).then((images) => {
      if (images.size > 0 && this.scenery === bare)
        this.scenery = new Scenery(this.game, level, images);
    });
  }
}

/** Points a racer towards a next checkpoint that is out of sight. */
function paintWay(pen: Pen, racer: Body, { course }: Scenery, taken: number): void {
  const box = course.at(taken)?.box;
  if (!box || pen.seesBox(box)) return;
  const angle = Math.atan2(clamp(racer.y, box.bottom, box.top) - racer.y, middleX(box) - racer.x);
  paintPointer(pen, racer, angle, 2.6 + 0.15 * Math.sin(pen.seconds * 5), 0.55);
}

function paintPointer(
  pen: Pen,
  body: Body,
  angle: number,
  distance: number,
  opacity: number,
): void {
  pen.place(body.x, body.y, angle);
  pen.fade(opacity);
  pen.chevron(white, 0.12, distance, 0, 0.22, 0);
  pen.fade(1);
  pen.inMetres();
}
