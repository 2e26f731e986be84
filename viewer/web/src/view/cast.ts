import { Character } from "../paint/actors/character.js";
import {
  isGliding,
  paintCanopy,
  paintRope,
  tintOfBody,
  tintOfPlayer,
} from "../paint/actors/looks.js";
import { NameTags } from "../paint/actors/name-tags.js";
import { paintJoint, paintThing } from "../paint/actors/things.js";
import type { Art } from "../paint/level/art.js";
import { tintOfName } from "../paint/palette.js";
import type { Pen } from "../paint/pen.js";
import type { Body, Game } from "seamless-client";
import type { Effects } from "./effects.js";
import type { Roster } from "./roster.js";

/** Every body in view. The followed player is in front of the others, and is always named. */
export class Cast {
  private readonly characters = new Map<number, Character>();
  private readonly tags = new NameTags();

  constructor(
    private readonly game: Game,
    private readonly roster: Roster,
    private readonly effects: Effects,
  ) {}

  paint(pen: Pen, art: Art, followed: Body | null, elapsed: number): void {
    for (const body of this.game.bodies) {
      if (body.isPlayer || !isInView(pen, body) || art.paintBody(pen, body)) continue;
      if (body.motion === "controlled") this.paintCharacter(pen, body, elapsed);
      else paintThing(pen, this.game, body);
    }
    for (const joint of this.game.level?.joints ?? []) paintJoint(pen, joint);
    for (const body of this.game.bodies) {
      if (body.isPlayer && body !== followed && isInView(pen, body)) {
        this.paintCharacter(pen, body, elapsed);
      }
    }
    this.paintNames(pen, followed);
    if (followed) this.paintCharacter(pen, followed, elapsed);
  }

  private paintNames(pen: Pen, followed: Body | null): void {
    this.tags.startFrame();
    if (followed) this.paintName(pen, followed, true);
    for (const body of this.game.bodies) {
      if (body.isPlayer && body !== followed && isInView(pen, body))
        this.paintName(pen, body, false);
    }
  }

  private paintCharacter(pen: Pen, body: Body, elapsed: number): void {
    const { game } = this;
    let character = this.characters.get(body.id);
    if (!character) this.characters.set(body.id, (character = new Character()));
    const tint = body.isPlayer
      ? tintOfPlayer(game, body.id)
      : tintOfBody(game, body.id, tintOfName(body.class.name));
    this.effects.trail(body, tint, character.update(body, elapsed), elapsed);
    paintRope(pen, game, body);
    if (isGliding(game, body.id)) paintCanopy(pen, body, tint);
    character.paint(pen, body, tint);
  }

  private paintName(pen: Pen, { id, x, y, height }: Body, isFollowed: boolean): void {
    const above = y + height / 2 + (isGliding(this.game, id) ? 1.3 : 0.35);
    this.tags.paint(
      pen,
      id,
      this.roster.nameOf(id),
      tintOfPlayer(this.game, id),
      isFollowed,
      x,
      above,
    );
  }
}

function isInView(pen: Pen, body: Body): boolean {
  return pen.sees(body.x, body.y, (body.width + body.height) / 2 + 2);
}
