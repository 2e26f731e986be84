import { button, element, make, reducedMotion, setText } from "../dom.js";
import type { TouchControls } from "../input/touch.js";
import type { Game, Level, Notice } from "seamless-client";
import type { Speaker } from "../sound/speaker.js";
import type { Roster } from "../view/roster.js";
import { fillBoard, leadersOf } from "./board.js";
import type { Display } from "./display.js";
import { Feed } from "./feed.js";
import { type Activity, Hints } from "./hints.js";
import { carriedBy, publishedDisplay, resultDisplay } from "./published.js";
import { raceDisplay } from "./race.js";

/** The next match starts at once, so its players are kept from it no longer than this. */
const resultMs = 5000;
const rowsInColumn = 11;

/** The words and standings over the game. They are the page's own elements, and always text. */
export class Hud {
  private readonly feed: Feed;
  private readonly hints: Hints;
  private result: Display | undefined;
  private resultEndsAt = 0;
  private level: Level | null = null;
  private pickupKinds: string[] = [];

  constructor(
    private readonly game: Game,
    private readonly roster: Roster,
    private readonly speaker: Speaker,
    touch: TouchControls,
  ) {
    this.feed = new Feed(game, speaker);
    this.hints = new Hints(game, touch);
    button("watch-previous").onclick = () => roster.followNext(-1);
    button("watch-next").onclick = () => roster.followNext(1);
    element("standings").onclick = () => (this.resultEndsAt = 0);
  }

  hear(notice: Notice): void {
    this.feed.hear(notice);
    // A race has already shown its podium.
    if (notice.kind === "result" && !this.roster.race) {
      this.result = resultDisplay(notice.summary, notice.standings);
      this.resultEndsAt = performance.now() + resultMs;
    }
  }

  refresh(activity: Activity): void {
    const { game, roster } = this;
    const current = roster.race
      ? raceDisplay(game, roster, roster.race)
      : publishedDisplay(game, roster);
    const display = (performance.now() < this.resultEndsAt && this.result) || current;
    setText(element("title"), display.title ?? "");
    setText(element("detail"), display.detail ?? "");
    setText(element("note"), display.note ?? "");
    element("titles").hidden = !display.title && !display.detail;
    element("titles").classList.toggle("urgent", display.isUrgent ?? false);
    this.showShout(display.shout ?? "");
    this.showRows(display);
    this.showCarried();
    this.hints.refresh(activity);

    const watched = activity === "playing" || display.heading ? null : roster.followed;
    element("watching").hidden = watched === null;
    if (watched !== null) setText(element("watched"), roster.nameOf(watched));
  }

  private showShout(text: string): void {
    const shout = element("shout");
    if (!setText(shout, text) || text === "") return;
    shout.style.setProperty("--letters", String(Math.min(text.length, 30)));
    this.speaker.play(/^\d+$/.test(text) ? "count" : "go");
    if (reducedMotion.matches) return;
    shout.animate(
      { scale: [1.8, 0.92, 1], opacity: [0, 1, 1] },
      { duration: 300, easing: "ease-out" },
    );
  }

  private showRows({ rows = [], heading = "", footer = "" }: Display): void {
    const { game } = this;
    const own = game.player ?? this.roster.followed;
    const standings = element("standings");
    const opens = standings.hidden && heading !== "";
    standings.hidden = heading === "";
    fillBoard(element("leaders"), heading === "" ? leadersOf(rows, own) : [], game, own);
    if (heading === "") return;
    const columns = Math.min(Math.max(Math.ceil(rows.length / rowsInColumn), 1), 3);
    standings.style.setProperty("--columns", String(columns));
    standings.style.setProperty("--rows", String(Math.ceil(rows.length / columns)));
    setText(element("heading"), heading);
    setText(element("footer"), footer);
    fillBoard(element("places"), rows, game, own);
    if (!opens) return;
    this.speaker.play("standings");
    standings.querySelector(".own")?.scrollIntoView({ block: "nearest" });
  }

  private showCarried(): void {
    const { game } = this;
    if (this.level !== game.level) {
      this.level = game.level;
      const pickups = game.level?.devices.filter(({ role }) => role === "pickup") ?? [];
      this.pickupKinds = [...new Set(pickups.map(({ kind }) => kind))];
    }
    const { followed } = this.roster;
    const lines = followed === null ? [] : carriedBy(game, followed, this.pickupKinds);
    const list = element("carried");
    if (lines.join("") === list.textContent) return;
    list.replaceChildren(...lines.map((line) => make("li", "", line)));
  }
}
