import { element, make } from "../dom.js";
import { bindings, movingButtons } from "../input/bindings.js";
import type { TouchControls } from "../input/touch.js";
import type { Game } from "seamless-client";
import { linesOf } from "./published.js";

export type Activity = "playing" | "watching" | "replaying";

/** Each is in the form of a line of `hud.keys`. */
const usual: Record<Activity, string[]> = {
  playing: ["left right=run", "jump=jump", "dash=dash"],
  watching: ["left right=change player"],
  replaying: ["jump=pause", "left right=seek", "up down=speed", "dash=next player"],
};
const mostHints = 12;

/** Tells the player the controls: as a row of keys, or as the labels of the on-screen buttons. */
export class Hints {
  private readonly list = element("hints");
  private shown = "";

  constructor(
    private readonly game: Game,
    private readonly touch: TouchControls,
  ) {}

  refresh(activity: Activity): void {
    const { usesAim } = this.game.controls;
    const onPad = document.body.dataset.device === "gamepad";
    const isPlaying = activity === "playing";
    const lines = [...usual[activity], ...(isPlaying ? this.ownLines() : [])].slice(0, mostHints);
    if (isPlaying && usesAim) lines.push(onPad ? "RS=aim" : "Mouse=aim");
    const state = `${onPad}\n${lines.join("\n")}`;
    if (state === this.shown) return;
    this.shown = state;

    const hints = lines.map((line) => {
      const [names, ...meaning] = line.slice(0, 60).split("=");
      return { names: names.split(" ").filter((name) => name !== ""), meaning: meaning.join("=") };
    });
    const keyOf = (name: string): HTMLElement =>
      make("kbd", "", bindings.find((it) => it.name === name)?.[onPad ? "pad" : "key"] ?? name);
    this.list.replaceChildren(
      ...hints.map(({ names, meaning }) => make("li", "", ...names.map(keyOf), meaning)),
    );

    const buttons = bindings.slice(movingButtons - 2).flatMap((binding) => {
      const uses = hints.filter(({ names }) => names.includes(binding.name));
      const label = uses.find(({ names }) => names.length === 1)?.meaning ?? binding.name;
      return uses.length > 0 ? [{ binding, label }] : [];
    });
    this.touch.lay(buttons, usesAim);
    this.touch.show(isPlaying);
  }

  /** A game that names no controls is taken to use its own buttons if it has an aim or more of them. */
  private ownLines(): string[] {
    const published = linesOf(this.game, "hud.keys");
    if (published.length > 0) return published;
    const { usesAim, buttonCount } = this.game.controls;
    const own = usesAim || buttonCount > 8 ? bindings.slice(movingButtons, buttonCount) : [];
    const acts = own.length > 0 ? [`${own.map(({ name }) => name).join(" ")}=act`] : [];
    return ["up down=climb", "down jump=drop", ...acts];
  }
}
