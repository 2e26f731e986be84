import { element, make } from "../dom.js";
import type { Binding } from "./bindings.js";
import { noteDevice, Source } from "./source.js";

/** How far a thumb moves for a stick's whole travel, in the page's pixels. */
const travel = 42;

export interface TouchButton {
  readonly binding: Binding;
  readonly label: string;
}

/** The on-screen controls: a stick, an aim and buttons, each under a finger of its own. */
export class TouchControls extends Source {
  private readonly root = element("touch");
  private readonly pad = element("touch-buttons");
  private readonly aimZone = element("aim-zone");
  private readonly sticks = [
    new ThumbStick(element("move-zone"), (x, y) => this.tilt(x, y)),
    new ThumbStick(this.aimZone, (x, y) => this.point(x, y)),
  ];
  private bits = new Map<Element | null, number>();
  /** The bit that each finger holds. */
  private readonly fingers = new Map<number, number>();

  constructor() {
    super();
    noteDevice(matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard");
    addEventListener("pointerdown", ({ pointerType }) => {
      if (pointerType === "touch") noteDevice("touch");
    });
    // Safari ignores touch-action for a long press, which would bring up its magnifier.
    this.root.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    this.root.oncontextmenu = (event) => event.preventDefault();
    this.pad.onpointerdown = (event) => {
      this.pad.setPointerCapture(event.pointerId);
      this.press(event);
    };
    this.pad.onpointermove = (event) => {
      if (this.fingers.has(event.pointerId)) this.press(event);
    };
    this.pad.onpointerup = this.pad.onpointercancel = ({ pointerId }) => {
      this.fingers.delete(pointerId);
      this.holdAll();
    };
  }

  lay(buttons: readonly TouchButton[], usesAim: boolean): void {
    this.aimZone.hidden = !usesAim;
    const made = buttons.map(({ binding, label }) => {
      const button = make("div", "touch-button", label);
      button.dataset.button = binding.name;
      return [button, binding.bit] as const;
    });
    this.bits = new Map(made);
    this.pad.replaceChildren(...made.map(([button]) => button));
  }

  show(isSteering: boolean): void {
    this.root.classList.toggle("steering", isSteering);
  }

  override release(): void {
    for (const stick of this.sticks) stick.release();
    this.fingers.clear();
    this.holdAll();
    super.release();
  }

  /** A thumb may roll from one button to the next. Between two, it keeps the one that it had. */
  private press({ pointerId, clientX, clientY }: PointerEvent): void {
    const bit = this.bits.get(document.elementFromPoint(clientX, clientY));
    this.fingers.set(pointerId, bit ?? this.fingers.get(pointerId) ?? 0);
    this.holdAll();
  }

  private holdAll(): void {
    const held = [...this.fingers.values()].reduce((all, bit) => all | bit, 0);
    for (const [button, bit] of this.bits) button?.classList.toggle("held", (held & bit) !== 0);
    this.hold(held);
  }
}

/** It comes to wherever the thumb lands in its zone, and follows one that goes too far. */
class ThumbStick {
  private readonly base: HTMLElement;
  private readonly knob: HTMLElement;
  private finger: number | undefined;
  private home = new DOMRect();
  private x = 0;
  private y = 0;

  constructor(
    private readonly zone: HTMLElement,
    private readonly moved: (x: number, y: number) => void,
  ) {
    [this.base, this.knob] = zone.getElementsByTagName("div");
    zone.onpointerdown = (event) => {
      this.release();
      zone.setPointerCapture(event.pointerId);
      zone.classList.add("held");
      this.finger = event.pointerId;
      this.home = this.base.getBoundingClientRect();
      [this.x, this.y] = [event.clientX, event.clientY];
      this.follow(event);
    };
    zone.onpointermove = (event) => {
      if (event.pointerId === this.finger) this.follow(event);
    };
    zone.onpointerup = zone.onpointercancel = (event) => {
      if (event.pointerId === this.finger) this.release();
    };
  }

  release(): void {
    this.finger = undefined;
    this.zone.classList.remove("held");
    this.base.style.translate = this.knob.style.translate = "";
    this.moved(0, 0);
  }

  private follow({ clientX, clientY }: PointerEvent): void {
    const within = Math.min(travel / Math.hypot(clientX - this.x, clientY - this.y), 1);
    const [across, down] = [(clientX - this.x) * within, (clientY - this.y) * within];
    [this.x, this.y] = [clientX - across, clientY - down];
    const { x, y, width, height } = this.home;
    this.base.style.translate = `${this.x - x - width / 2}px ${this.y - y - height / 2}px`;
    this.knob.style.translate = `${across}px ${down}px`;
    this.moved(across / travel, -down / travel);
  }
}
