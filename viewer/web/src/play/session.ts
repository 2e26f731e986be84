import type { Activity } from "../hud/hints.js";
import { Hud } from "../hud/hud.js";
import { readRace } from "../hud/race-state.js";
import type { Controls } from "../input/controls.js";
import type { Game } from "seamless-client";
import type { Speaker } from "../sound/speaker.js";
import { Roster } from "../view/roster.js";
import type { Screen } from "../view/screen.js";
import { View } from "../view/view.js";
import type { Banner } from "./banner.js";

/** What the page has one of, whatever is being played. */
export interface Page {
  readonly screen: Screen;
  readonly controls: Controls;
  readonly speaker: Speaker;
  readonly banner: Banner;
}

/** A visit to a room, or to a replay. */
export interface Session {
  /** Null until there is a picture. */
  readonly game: Game | null;
  frame(elapsed: number): void;
  close(): void;
}

/** The words on the screen are rewritten this often, and when the game publishes something. */
const refreshSeconds = 0.1;

/** Shows a game as it goes, and is the same for live play and for a replay. */
export class Presenter {
  readonly roster: Roster;
  private readonly view: View;
  private readonly hud: Hud;
  private untilRefresh = 0;

  constructor(
    private readonly game: Game,
    private readonly page: Page,
  ) {
    this.roster = new Roster(game);
    this.view = new View(game, this.roster, page.screen, page.speaker);
    this.hud = new Hud(game, this.roster, page.speaker, page.controls.touch);
  }

  /** After the game's update. Says whether the words were rewritten in this frame. */
  present(elapsed: number, pace: number, activity: Activity): boolean {
    for (let notice = this.game.nextNotice(); notice; notice = this.game.nextNotice()) {
      this.view.hear(notice);
      this.hud.hear(notice);
      if (notice.kind === "published") this.untilRefresh = 0;
    }
    this.roster.update(elapsed);
    this.view.paint(elapsed, pace, this.page.controls.aim);
    this.untilRefresh -= elapsed;
    if (this.untilRefresh > 0) return false;
    this.untilRefresh = refreshSeconds;
    this.roster.race = readRace(this.game);
    this.hud.refresh(activity);
    return true;
  }
}
