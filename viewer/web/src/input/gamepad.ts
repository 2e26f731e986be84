import { bindings } from "./bindings.js";
import { noteDevice, Source } from "./source.js";

const startButton = 9;

/** The gamepad that was last used. */
export class Pad extends Source {
  /** Whether Start went down in this frame. */
  started = false;
  /** The buttons that went down in this frame, for menus. */
  pressed = 0;
  private holdsStart = false;
  private before = 0;
  private current = -1;

  constructor() {
    super();
    // Asking for the gamepads makes garbage, so a player with none never does.
    addEventListener("gamepadconnected", () => (this.current = Math.max(this.current, 0)));
  }

  poll(): void {
    if (this.current < 0) return;
    const pads = navigator.getGamepads();
    const used = pads.findIndex(isInUse);
    if (used >= 0) {
      this.current = used;
      noteDevice("gamepad");
    }
    const pad = pads[this.current];
    const holdsStart = pad?.buttons[startButton]?.pressed ?? false;
    this.started = holdsStart && !this.holdsStart;
    this.holdsStart = holdsStart;
    let buttons = 0;
    for (const { padButton, bit } of bindings) if (pad?.buttons[padButton]?.pressed) buttons |= bit;
    this.hold(buttons);
    this.tilt(pad?.axes[0] ?? 0, -(pad?.axes[1] ?? 0));
    this.point(pad?.axes[2] ?? 0, -(pad?.axes[3] ?? 0));
    const held = this.takeButtons();
    this.pressed = held & ~this.before;
    this.before = held;
  }
}

const isPressed = ({ pressed }: GamepadButton): boolean => pressed;

function isInUse(pad: Gamepad | null): boolean {
  return pad !== null && (pad.buttons.some(isPressed) || Math.abs(pad.axes[0]) > 0.5);
}
