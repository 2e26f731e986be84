import { type ConnectOptions, serverInfo, version } from "seamless-client";
import { button, element, input, setText } from "../dom.js";
import { lastDevice } from "../input/source.js";
import { problemOf, problems } from "../play/problems.js";
import { recall, remember } from "../preferences.js";
import { inQuery, keepInAddress, optionsInAddress, secretsInAddress, server } from "./address.js";
import { Friends } from "./friends.js";
import { GamePicker } from "./game-picker.js";
import { anyPlayerName } from "./names.js";
import { RoomList } from "./room-list.js";

/** Each is an element, whose id is its name and "-pane". */
const panes = ["home", "friends", "code", "rooms"] as const;
type Pane = (typeof panes)[number];

const retryMs = 3000;

/** The first screen: a name, a game, and the ways into a room. */
export class Menu {
  private readonly root = element("menu");
  private readonly name = input("name");
  private readonly code = input("code");
  private readonly picker = new GamePicker();
  private readonly friends = new Friends();
  private readonly rooms = new RoomList((choice) => this.enter(choice));
  private pane: Pane = "home";
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly play: (options: ConnectOptions) => void) {
    this.name.value = recall("name");
    this.name.placeholder = anyPlayerName();
    button("roll").onclick = () => (this.name.value = anyPlayerName());
    // It may be a whole link that is pasted.
    this.code.oninput = () => (this.code.value = this.code.value.replace(/.*[?&]code=|[&#].*/g, ""));
    for (const pane of panes) button(`to-${pane}`).onclick = () => this.turnTo(pane);
    this.onSubmit("home", () => this.gameChoice);
    this.onSubmit("friends", () => ({ ...this.gameChoice, ...this.friends.choice }));
    this.onSubmit("code", (by) => ({ code: this.code.value, spectate: by === button("watch") }));
    button("play-anyway").onclick = () => this.enter(this.gameChoice);
    // A link that differs only in its fragment does not load the page again.
    addEventListener("hashchange", () => void this.ask());

    this.code.value = inQuery("code") ?? "";
    this.turnTo(this.code.value === "" ? "home" : "code");
    this.show();
  }

  /** As it was left, so that a refused code can be put right. */
  show(): void {
    document.body.dataset.screen = "menu";
    this.turnTo(this.pane);
    void this.ask();
  }

  /** To the first pane. */
  reset(): void {
    this.code.value = "";
    this.turnTo("home");
  }

  private get gameChoice(): ConnectOptions {
    return { game: this.picker.game?.name, level: inQuery("level") };
  }

  private onSubmit(pane: Pane, choose: (submitter: HTMLElement | null) => ConnectOptions): void {
    element(`${pane}-pane`).onsubmit = (event) => {
      event.preventDefault();
      this.enter(choose(event.submitter));
    };
  }

  private turnTo(pane: Pane): void {
    this.root.dataset.pane = this.pane = pane;
    for (const each of panes) element(`${each}-pane`).hidden = each !== pane;
    if (pane !== "code") keepInAddress(null);
    if (pane === "friends") this.friends.show(this.picker.game);
    if (pane === "rooms") this.rooms.show();

    const isInvited = inQuery("code") !== undefined;
    const code = isInvited ? "You are invited!" : "Enter a code";
    const titles = { home: "", friends: "Play with friends", code, rooms: "Public rooms" };
    setText(element("pane-title"), titles[pane]);
    // Enter in the name's field joins whatever the pane is for.
    const form = element(`${pane}-pane`);
    this.name.setAttribute("form", form.id);
    const device = lastDevice();
    if (pane === "code" && !isInvited) this.code.focus();
    // On a phone, a keyboard would cover half of the menu.
    else if (device === "keyboard" && (pane === "home" || pane === "code")) this.name.focus();
    else if (device !== "touch") form.querySelector<HTMLElement>(".primary")?.focus();
  }

  private enter(choice: ConnectOptions): void {
    // The server takes 64 bytes, and the field's 20 letters never make more.
    const name = this.name.value.replace(/[\p{Cc}\p{Cs}]/gu, "").trim() || this.name.placeholder;
    this.name.value = name;
    remember("name", name);
    this.play({ ...optionsInAddress(), ...choice, name });
  }

  /** Finds out what the server offers, and loads the engine while the player types. */
  private async ask(): Promise<void> {
    clearTimeout(this.retry);
    try {
      const { games, guests } = await serverInfo(server);
      const { ticket, token } = secretsInAddress();
      this.picker.offer(games);
      this.root.classList.toggle("ticketed", ticket !== undefined);
      this.refuse(guests || ticket || token ? "" : problems.token_required.text);
      await version();
    } catch (error) {
      const { text, isTemporary } = problemOf(error);
      this.refuse(text);
      if (isTemporary) this.retry = setTimeout(() => void this.ask(), retryMs);
    }
  }

  private refuse(reason: string): void {
    setText(element("menu-problem"), reason);
    for (const way of this.root.querySelectorAll<HTMLButtonElement>(".way")) {
      way.disabled = reason !== "";
    }
  }
}
