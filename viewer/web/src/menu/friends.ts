import type { ConnectOptions, GameInfo } from "seamless-client";
import { button, element, input, setText } from "../dom.js";
import { clamp } from "../paint/geometry.js";

/** The form for playing with friends: in a room of their own, or as a party among strangers. */
export class Friends {
  private count = 2;
  private game: GameInfo | undefined;

  constructor() {
    button("fewer").onclick = () => this.setCount(this.count - 1);
    button("more").onclick = () => this.setCount(this.count + 1);
    element("company").onchange = () => this.setCount(this.count);
  }

  show(game: GameInfo | undefined): void {
    this.game = game;
    this.setCount(this.count);
  }

  get choice(): ConnectOptions {
    if (!this.isPrivate) return { party: this.count };
    return { private: { options: this.waits ? { min_players: this.count } : {} } };
  }

  private get isPrivate(): boolean {
    return input("private").checked;
  }

  /** Whether the game can be told to wait for everybody. */
  private get waits(): boolean {
    return this.game?.options.includes("min_players") ?? false;
  }

  private setCount(count: number): void {
    const least = this.isPrivate ? 1 : 2;
    const most = this.game?.roomSize ?? least;
    this.count = clamp(count, least, most);
    setText(element("count"), String(this.count));
    // A button that is disabled would lose the focus.
    button("fewer").ariaDisabled = String(this.count <= least);
    button("more").ariaDisabled = String(this.count >= most);
    element("counting").hidden = this.isPrivate && !this.waits;
    const purpose = this.isPrivate ? "The game waits for you all" : "Their seats are held for a while";
    setText(element("count-purpose"), purpose);
    setText(button("gather"), this.isPrivate ? "Make the room" : "Find seats");
  }
}
