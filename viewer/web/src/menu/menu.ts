import { button, element, input, make, setText } from "../dom.js";
import { problemOf, problems } from "../play/problems.js";
import { recall, remember } from "../preferences.js";
import { type ConnectOptions, type GameInfo, serverInfo, version } from "../seamless.js";
import { clearAddress, optionsInAddress, server, ticketInAddress } from "./address.js";
import { anyPlayerName, invitationInAddress, newRoomName, putInAddress } from "./rooms.js";

const retryMs = 3000;

/** The first screen: a name, a game, and the ways in. */
export class Menu {
  private readonly name = input("name");
  private game = invitationInAddress().game || recall("game");
  private retry: ReturnType<typeof setTimeout> | undefined;

  /** `isNew` says that the room has only just been made, so its link is wanted. */
  constructor(private readonly play: (options: ConnectOptions, isNew: boolean) => void) {
    this.name.value = recall("name");
    this.name.placeholder = anyPlayerName();
    button("roll").onclick = () => (this.name.value = anyPlayerName());
    element("entry").onsubmit = (event) => {
      event.preventDefault();
      this.enter(false);
    };
    button("make-room").onclick = () => {
      putInAddress({ room: newRoomName(), game: this.game });
      this.enter(true);
    };
    button("decline").onclick = () => {
      clearAddress();
      this.show();
    };
    // A link that differs only in its ticket does not load the page again.
    addEventListener("hashchange", () => void this.ask());
  }

  show(): void {
    const { room } = invitationInAddress();
    document.body.dataset.screen = "menu";
    setText(element("invited-room"), room.slice(0, 64));
    setText(button("play"), room === "" ? "Play" : "Join");
    element("invited").hidden = button("decline").hidden = room === "";
    button("make-room").hidden = room !== "";
    // On a phone, a keyboard would cover half of the menu.
    if (document.body.dataset.device !== "touch") this.name.focus();
    void this.ask();
  }

  private enter(isNew: boolean): void {
    // The server takes 64 bytes, and the field's 20 letters never make more.
    const name = this.name.value.replace(/[\p{Cc}\p{Cs}]/gu, "").trim() || this.name.placeholder;
    this.name.value = name;
    remember("name", name);
    remember("game", this.game);
    const { room, game } = invitationInAddress();
    this.play({ ...optionsInAddress(), name, room, game: room === "" ? this.game : game }, isNew);
  }

  /** Finds out what the server offers, and loads the engine while the player types. */
  private async ask(): Promise<void> {
    clearTimeout(this.retry);
    try {
      const { games, needsTicket } = await serverInfo(server);
      this.offer(games);
      this.refuse(needsTicket && !ticketInAddress() ? problems.ticket_required.text : "");
      await version();
    } catch (error) {
      const { text, isTemporary } = problemOf(error);
      this.refuse(text);
      if (isTemporary) this.retry = setTimeout(() => void this.ask(), retryMs);
    }
  }

  private refuse(reason: string): void {
    setText(element("menu-problem"), reason);
    button("play").disabled = button("make-room").disabled = reason !== "";
  }

  private offer(games: readonly GameInfo[]): void {
    if (!games.some(({ name }) => name === this.game)) this.game = games[0].name;
    element("games").hidden = games.length < 2 || invitationInAddress().room !== "";
    element("game-list").replaceChildren(
      ...games.map(({ name, roomSize }) => {
        const choice = make("input", "");
        Object.assign(choice, {
          type: "radio",
          name: "game",
          value: name,
          checked: name === this.game,
        });
        choice.onchange = () => (this.game = name);
        return make(
          "label",
          "",
          choice,
          make("strong", "", name),
          make("small", "", `up to ${roomSize}`),
        );
      }),
    );
  }
}
