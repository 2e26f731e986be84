import { Button } from "seamless-client";

export type DeviceName = "keyboard" | "gamepad" | "touch";

/** The page's style goes by the device that was last used. */
export function noteDevice(device: DeviceName): void {
  if (document.body.dataset.device !== device) document.body.dataset.device = device;
}

export const lastDevice = (): DeviceName => document.body.dataset.device as DeviceName;

/** A stick at rest may lean by this share of its travel. */
const deadZone = 0.2;
/** Up and down take more, so that running does not grab ladders. */
const sideways = 0.3;
const upright = 0.6;

/** What one device holds. */
export class Source {
  stickX = 0;
  stickY = 0;
  /** In radians. NaN unless it is aiming now. */
  aim = NaN;
  private held = 0;
  private tapped = 0;
  private tilted = 0;

  /** A tap that was over before this frame still counts, once. */
  takeButtons(): number {
    const buttons = this.held | this.tapped | this.tilted;
    this.tapped = 0;
    return buttons;
  }

  release(): void {
    this.held = this.tapped = 0;
    this.tilt(0, 0);
  }

  protected hold(buttons: number): void {
    this.held = buttons;
    this.tapped |= buttons;
  }

  /** With y up. It also holds the buttons for that way, for a game with no stick. */
  protected tilt(x: number, y: number): void {
    const travel = Math.sqrt(x * x + y * y);
    const gain = travel > deadZone ? (Math.min(travel, 1) - deadZone) / (1 - deadZone) / travel : 0;
    this.stickX = x * gain;
    this.stickY = y * gain;
    this.tilted =
      (x < -sideways ? Button.left : x > sideways ? Button.right : 0) |
      (y < -upright ? Button.down : y > upright ? Button.up : 0);
  }

  protected point(x: number, y: number): void {
    this.aim = x * x + y * y > deadZone * deadZone ? Math.atan2(y, x) : NaN;
  }
}
