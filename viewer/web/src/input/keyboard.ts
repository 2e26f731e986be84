import { bindings } from "./bindings.js";
import { noteDevice, Source } from "./source.js";

/** It listens to the game's canvas alone, so a button or a field with the focus keeps its keys. */
export class Keyboard extends Source {
  private readonly down = new Map<string, number>();

  constructor(canvas: HTMLElement) {
    super();
    canvas.addEventListener("keydown", (event) => {
      const binding = bindings.find(({ codes }) => codes.includes(event.code));
      if (!binding || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      noteDevice("keyboard");
      this.down.set(event.code, binding.bit);
      this.holdAll();
    });
    canvas.addEventListener("keyup", ({ code }) => {
      this.down.delete(code);
      this.holdAll();
    });
    canvas.addEventListener("blur", () => this.release());
  }

  override release(): void {
    this.down.clear();
    super.release();
  }

  private holdAll(): void {
    this.hold([...this.down.values()].reduce((all, bit) => all | bit, 0));
  }
}
