import { element, make } from "../dom.js";
import type { Game, Notice } from "seamless-client";
import type { Speaker } from "../sound/speaker.js";
import { clockText } from "./display.js";

const mostLines = 4;
const lifeMs = 5000;
/** Those who are already in the room all join at the start of a match, which is no news. */
const rollCallMs = 1000;

/** The last few things that were said, or that happened in the room. */
export class Feed {
  private readonly list = element("feed");
  /** Their comings and goings are no news. */
  private readonly bots = new Set<number>();
  private stagedAt = performance.now();

  constructor(
    private readonly game: Game,
    private readonly speaker: Speaker,
  ) {
    this.list.replaceChildren();
  }

  hear(notice: Notice): void {
    if (notice.kind === "stage") this.stagedAt = performance.now();
    const text = this.describe(notice);
    if (text === "") return;
    if (notice.kind === "joined") this.speaker.play("joined");
    const line = make("li", "", text);
    this.list.append(line);
    if (this.list.children.length > mostLines) this.list.firstChild?.remove();
    setTimeout(() => line.remove(), lifeMs);
  }

  /** Empty for what is not worth a line. */
  private describe(notice: Notice): string {
    switch (notice.kind) {
      case "joined": {
        const isBot = this.game.players.some(({ id, isBot }) => id === notice.player && isBot);
        if (isBot) this.bots.add(notice.player);
        else this.bots.delete(notice.player);
        const isNews = !isBot && performance.now() - this.stagedAt > rollCallMs;
        return isNews ? `${notice.name || "A player"} joined` : "";
      }
      case "left":
        return this.bots.has(notice.player) ? "" : `${notice.name || "A player"} left`;
      case "message":
        // Anything else is meant for a game's own client.
        return /^[^\p{Cc}\uFFFD]{1,200}$/u.test(notice.text) ? notice.text : "";
      case "draining":
        return `The server stops after this match, in ${clockText(notice.seconds)} at most`;
      default:
        return "";
    }
  }
}
