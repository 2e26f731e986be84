import { button, element, find, input, setText } from "../dom.js";
import { dotted } from "../hud/display.js";
import { linkTo } from "../menu/address.js";
import type { Game } from "seamless-client";

/** The menu within a game: the room's code and link, the full screen, and the way out. */
export class Options {
  readonly dialog = find("options", HTMLDialogElement);
  private readonly link = input("room-link");

  constructor(leave: () => void) {
    this.dialog.onclose = () => {
      if (document.body.dataset.screen !== "menu") element("view").focus();
    };
    this.link.onfocus = () => this.link.select();
    button("copy").onclick = () => void this.copy();
    button("share").hidden = !("share" in navigator);
    button("share").onclick = () => {
      navigator.share({ title: "Come and play", url: this.link.value }).catch((error: Error) => {
        if (error.name !== "AbortError") void this.copy();
      });
    };
    button("full-screen").hidden = !document.fullscreenEnabled;
    button("full-screen").onclick = () => {
      this.close();
      if (document.fullscreenElement) void document.exitFullscreen();
      else void document.documentElement.requestFullscreen();
    };
    button("leave").onclick = leave;
  }

  get isOpen(): boolean {
    return this.dialog.open;
  }

  open(game: Game, title: string): void {
    const count = game.players.length;
    const players = `${count} ${count === 1 ? "player" : "players"}`;
    setText(element("options-title"), title);
    setText(element("whereabouts"), dotted(game.mode, game.level?.name ?? "", players));
    setText(element("copied"), "");
    element("invitation").hidden = game.code === null;
    setText(element("room-code"), game.code ?? "");
    this.link.value = linkTo(game.code ?? "");
    this.dialog.showModal();
  }

  close(): void {
    this.dialog.close();
  }

  private async copy(): Promise<void> {
    const copied = "Copied. Send it to your friends!";
    try {
      await navigator.clipboard.writeText(this.link.value);
      setText(element("copied"), copied);
    } catch {
      // The clipboard is not offered over plain HTTP, as on a home network, or in most frames.
      this.link.select();
      setText(element("copied"), document.execCommand("copy") ? copied : "Copy the selected link.");
    }
  }
}
