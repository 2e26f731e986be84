import { element, make } from "../dom.js";
import { bindings, movingButtons } from "../input/bindings.js";
import { type DeviceName, lastDevice } from "../input/source.js";
import type { TouchButton, TouchControls } from "../input/touch.js";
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

/** Those that a touch screen has as buttons. The stick stands for the rest. */
const pressable = bindings.slice(movingButtons - 2);

interface Hint {
  readonly names: readonly string[];
  readonly meaning: string;
}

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
    const device = lastDevice();
    const isPlaying = activity === "playing";
    const lines = [...usual[activity], ...(isPlaying ? this.ownLines() : [])].slice(0, mostHints);
    if (isPlaying && usesAim) lines.push(device === "gamepad" ? "RS=aim" : "Mouse=aim");
    const state = `${device}\n${lines.join("\n")}`;
    if (state === this.shown) return;
    this.shown = state;

    const hints = lines.map(hintOf);
    this.touch.lay(touchButtonsFor(hints), usesAim);
    this.touch.show(isPlaying);
    // Fingers need telling only of the game's own moves that no button is labelled with.
    const told =
      device !== "touch"
        ? hints
        : linesOf(this.game, "hud.keys").map(hintOf).filter((hint) => isPlaying && !isLabel(hint));
    this.list.replaceChildren(...told.slice(0, mostHints).map((hint) => itemOf(hint, device)));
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

function hintOf(line: string): Hint {
  const [names, ...meaning] = line.slice(0, 60).split("=");
  return { names: names.split(" ").filter((name) => name !== ""), meaning: meaning.join("=") };
}

function isLabel({ names }: Hint): boolean {
  return names.length === 1 && pressable.some(({ name }) => name === names[0]);
}

function touchButtonsFor(hints: readonly Hint[]): TouchButton[] {
  return pressable.flatMap((binding) => {
    const uses = hints.filter(({ names }) => names.includes(binding.name));
    return uses.length > 0 ? [{ binding, label: uses.find(isLabel)?.meaning ?? binding.name }] : [];
  });
}

function itemOf({ names, meaning }: Hint, device: DeviceName): HTMLElement {
  const keys = names.map((name) => {
    const binding = bindings.find((it) => it.name === name);
    if (!binding || (device === "touch" && pressable.includes(binding))) return name;
    return device === "gamepad" ? binding.pad : binding.key;
  });
  return make("li", "", ...keys.map((key) => make("kbd", "", key)), meaning);
}
