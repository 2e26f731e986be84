import type { Pen } from "../paint/pen.js";
import { Button, type Input, type Point } from "seamless-client";
import { Pad } from "./gamepad.js";
import { Keyboard } from "./keyboard.js";
import { Mouse } from "./mouse.js";
import type { Source } from "./source.js";
import { TouchControls } from "./touch.js";

/** Every device as one. It is itself the input for `game.update`, rewritten in each frame. */
export class Controls implements Input {
  buttons = 0;
  stickX = 0;
  stickY = 0;
  aim = 0;
  readonly touch = new TouchControls();
  readonly pad = new Pad();
  private readonly mouse: Mouse;
  private readonly sources: readonly Source[];
  private before = 0;

  constructor(pen: Pen) {
    this.mouse = new Mouse(pen);
    this.sources = [new Keyboard(pen.canvas), this.mouse, this.pad, this.touch];
    // The page never hears of a key or a finger that lifts while it is away.
    addEventListener("blur", () => this.release());
    document.addEventListener("visibilitychange", () => this.release());
  }

  /** Once a frame. The mouse aims from `player`. Nothing is held while a menu has the controls. */
  read(player: Point | null, isInMenu: boolean): void {
    this.before = this.buttons;
    this.buttons = this.stickX = this.stickY = 0;
    if (isInMenu) return;
    for (const source of this.sources) {
      this.buttons |= source.takeButtons();
      this.stickX ||= source.stickX;
      this.stickY ||= source.stickY;
      if (Number.isNaN(source.aim)) continue;
      this.aim = source.aim;
      this.mouse.isAiming = false;
    }
    if (player && this.mouse.isAiming) this.aim = this.mouse.aimFrom(player);
    this.stickX ||= this.axis(Button.left, Button.right);
    this.stickY ||= this.axis(Button.down, Button.up);
  }

  /** Whether it went down in this frame. */
  pressed(button: number): boolean {
    return (this.buttons & ~this.before & button) !== 0;
  }

  release(): void {
    for (const source of this.sources) source.release();
  }

  private axis(less: number, more: number): number {
    return (this.buttons & more ? 1 : 0) - (this.buttons & less ? 1 : 0);
  }
}
