// Moving through the page's own controls with a gamepad.
import { Button } from "seamless-client";
import type { Pad } from "./gamepad.js";

/** Moves the focus within `root`, and presses what has it. B presses `back`. */
export function steerFocus(root: HTMLElement, pad: Pad, back: HTMLElement): void {
  if (pad.pressed === 0) return;
  const stops = [...root.querySelectorAll<HTMLElement>("button:enabled, input[type=radio]")].filter(
    (stop) => stop.offsetParent !== null,
  );
  const at = stops.findIndex((stop) => stop === document.activeElement);
  const focus = (stop?: HTMLElement | null): void => stop?.focus();
  if (pad.pressed & Button.a) back.click();
  else if (at < 0) focus(stops.find((stop) => stop.matches(".primary")) ?? stops.at(0));
  else if (pad.pressed & Button.jump) stops[at].click();
  else if (pad.pressed & (Button.left | Button.up)) focus(stops.at(at - 1));
  else if (pad.pressed & (Button.right | Button.down)) focus(stops[(at + 1) % stops.length]);
}
