import type { GameInfo } from "seamless-client";
import { element, make } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { inQuery } from "./address.js";

/** The choice among a server's games, which is shown only if there is one. */
export class GamePicker {
  /** Undefined until the server has answered. */
  game: GameInfo | undefined;

  offer(games: readonly GameInfo[]): void {
    const wanted = this.game?.name ?? inQuery("game") ?? recall("game");
    this.game = games.find(({ name }) => name === wanted) ?? games[0];
    element("games").hidden = games.length < 2;
    element("game-list").replaceChildren(...games.map((game) => this.choiceOf(game)));
  }

  private choiceOf(game: GameInfo): HTMLElement {
    const radio = make("input", "");
    Object.assign(radio, { type: "radio", name: "game", value: game.name });
    radio.checked = game === this.game;
    radio.onchange = () => {
      this.game = game;
      remember("game", game.name);
    };
    const size = make("small", "", `up to ${game.roomSize}`);
    return make("label", "", radio, make("strong", "", game.name), size);
  }
}
