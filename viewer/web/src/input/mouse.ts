import type { Pen } from "../paint/pen.js";
import { Button, type Point } from "seamless-client";
import { noteDevice, Source } from "./source.js";

/** It aims, and its two buttons are the game's own. */
export class Mouse extends Source {
  /** Whether it has moved since another device aimed. */
  isAiming = false;
  private pixelX = 0;
  private pixelY = 0;

  constructor(private readonly pen: Pen) {
    super();
    const follow = (event: PointerEvent): void => {
      if (event.pointerType !== "mouse") return;
      if (event.type === "pointerdown") {
        pen.canvas.setPointerCapture(event.pointerId);
        noteDevice("keyboard");
      }
      this.isAiming = true;
      this.pixelX = event.clientX * pen.pixelRatio;
      this.pixelY = event.clientY * pen.pixelRatio;
      this.hold((event.buttons & 1 ? Button.a : 0) | (event.buttons & 2 ? Button.b : 0));
    };
    for (const type of ["pointerdown", "pointermove", "pointerup"] as const) {
      pen.canvas.addEventListener(type, follow);
    }
    pen.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  aimFrom({ x, y }: Point): number {
    return Math.atan2(this.pen.pixelY(y) - this.pixelY, this.pixelX - this.pen.pixelX(x));
  }
}
