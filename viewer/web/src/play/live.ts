import { element, setText } from "../dom.js";
import { LinkMeter } from "../hud/link.js";
import { keepInAddress, server } from "../menu/address.js";
import { Button, connect, type ConnectOptions, type Game } from "seamless-client";
import { problemOf } from "./problems.js";
import { type Page, Presenter, type Session } from "./session.js";

const firstRetrySeconds = 2;
const slowestRetrySeconds = 15;

/** Play on the server. When the cause of a refusal may pass, it tries again, ever less often. */
export class Live implements Session {
  game: Game | null = null;
  private shown: { presenter: Presenter; meter: LinkMeter } | undefined;
  private readonly leaving = new AbortController();
  private hasFailed = false;
  private retrySeconds = firstRetrySeconds;
  private untilRetry = Infinity;

  constructor(
    private readonly page: Page,
    private readonly options: ConnectOptions,
    private readonly joined: () => void,
  ) {
    void this.join();
  }

  frame(elapsed: number): void {
    const { game, shown } = this;
    const { controls, banner } = this.page;
    if (this.untilRetry !== Infinity) {
      this.untilRetry -= elapsed;
      if (this.untilRetry > 0) banner.countDown(this.untilRetry);
      else this.retry();
    }
    if (!game || !shown) return;
    game.update(controls);
    if (!game.me && controls.pressed(Button.left)) shown.presenter.roster.followNext(-1);
    if (!game.me && controls.pressed(Button.right)) shown.presenter.roster.followNext(1);
    if (!shown.presenter.present(elapsed, 1, game.me ? "playing" : "watching")) return;
    shown.meter.refresh();
    element("invite").hidden = game.code === null;
    // After a restart of the server, it may be another room's.
    if (setText(element("invite-code"), game.code ?? "")) keepInAddress(game.code);
    this.showStatus(game);
    this.page.screen.pen.canvas.classList.toggle("aiming", game.controls.usesAim);
  }

  close(): void {
    this.leaving.abort();
    this.game?.close();
    setText(element("invite-code"), "");
  }

  private async join(): Promise<void> {
    const { banner } = this.page;
    const { signal } = this.leaving;
    banner.wait("Joining…");
    try {
      const game = await connect(server, {
        ...this.options,
        signal,
        onProgress: (status, progress) => {
          if (status === "loading") banner.wait("Loading the level…", "", progress);
        },
      });
      if (signal.aborted) return game.close();
      this.game = game;
      this.shown = { presenter: new Presenter(game, this.page), meter: new LinkMeter(game) };
      banner.hide();
      this.joined();
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
  }

  private showStatus(game: Game): void {
    const { banner } = this.page;
    switch (game.status) {
      case "connecting":
        return banner.wait("Reconnecting…", "You will be back in a moment.");
      case "loading":
        return banner.wait("Loading the level…", "", game.levelProgress);
      case "interrupted":
        return banner.wait("Connection interrupted", "Your place is kept for 30 seconds.");
      case "closed":
        return this.hasFailed ? undefined : this.fail(game.error);
      case "playing":
        this.retrySeconds = firstRetrySeconds;
        return banner.hide();
    }
  }

  private fail(error: unknown): void {
    const problem = problemOf(error);
    this.hasFailed = true;
    this.page.banner.refuse(problem, () => this.retry());
    if (!problem.isTemporary) return;
    // A server that comes back is not met by all of its players in one instant.
    this.untilRetry = this.retrySeconds * (0.75 + 0.5 * Math.random());
    this.retrySeconds = Math.min(this.retrySeconds * 2, slowestRetrySeconds);
  }

  private retry(): void {
    this.hasFailed = false;
    this.untilRetry = Infinity;
    if (this.game) this.game.reconnect();
    else void this.join();
  }
}
