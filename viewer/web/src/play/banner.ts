import { button, element, find, setText } from "../dom.js";
import type { Problem } from "./problems.js";

/** The card in the middle of the screen, for as long as there is no game to play. */
export class Banner {
  readonly root = element("banner");
  private readonly progress = find("banner-progress", HTMLProgressElement);
  private readonly retry = button("retry");
  readonly giveUp = button("give-up");

  constructor(leave: () => void) {
    this.giveUp.onclick = leave;
  }

  /** Whether it has a question for the player, and is not just waiting. */
  get isAsking(): boolean {
    return !this.root.hidden && !this.root.classList.contains("waiting");
  }

  /** `progress` is from 0 to 1. */
  wait(title: string, text = "", progress?: number): void {
    this.show(title, text, true);
    this.retry.hidden = true;
    this.progress.hidden = progress === undefined;
    this.progress.value = progress ?? 0;
  }

  refuse({ title, text, remedy, isTemporary }: Problem, retry?: () => void): void {
    this.show(title, text, false);
    this.progress.hidden = true;
    this.retry.hidden = remedy === undefined;
    this.retry.onclick = remedy === "retry" && retry ? retry : () => location.reload();
    setText(this.retry, remedy === "reload" ? "Load again" : isTemporary ? "Try now" : "Try again");
    // The card itself takes the focus, or a player's next jump would press a button.
    this.root.focus();
  }

  countDown(seconds: number): void {
    setText(element("banner-wait"), `Trying again in ${Math.ceil(seconds)} s`);
  }

  hide(): void {
    if (this.root.hidden) return;
    const hadFocus =
      this.root.contains(document.activeElement) || document.activeElement === document.body;
    element("menu").inert = false;
    this.root.hidden = true;
    if (hadFocus) element("view").focus();
  }

  private show(title: string, text: string, isWaiting: boolean): void {
    this.root.hidden = false;
    element("menu").inert = true;
    this.root.classList.toggle("waiting", isWaiting);
    setText(element("banner-title"), title);
    setText(element("banner-text"), text);
    setText(element("banner-wait"), "");
  }
}
