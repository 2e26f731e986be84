import { button, element, make, setText } from "../dom.js";
import type { Game } from "seamless-client";

const transports: Record<string, string> = { webtransport: "WebTransport", websocket: "WebSocket" };

/** The state of the connection: bars and a round trip, which open into all its figures. */
export class LinkMeter {
  private readonly chip = button("link");
  private readonly figures = element("link-figures");

  constructor(private readonly game: Game) {
    this.chip.onclick = () => this.open(this.figures.hidden);
    this.open(false);
  }

  refresh(): void {
    const { link, status } = this.game;
    const isHeard = status === "playing" || status === "loading";
    const transport = transports[this.game.transport ?? ""] ?? "None";
    const roundTrip = `${Math.round(link.roundTripMs)} ms`;
    const loss = link.lossPercent >= 1 ? ` · ${Math.round(link.lossPercent)}% lost` : "";
    const badness = Math.max(link.roundTripMs / 120, link.lossPercent / 3);
    this.chip.dataset.quality = !isHeard || badness > 2 ? "poor" : badness > 1 ? "fair" : "good";
    setText(element("link-summary"), isHeard ? roundTrip : "No link");
    setText(element("link-more"), isHeard ? `${loss} · ${transport}` : "");
    if (this.figures.hidden) return;
    const rows = [
      ["Transport", transport],
      ["Round trip", `${roundTrip} ± ${Math.round(link.jitterMs)}`],
      ["Loss", `${link.lossPercent.toFixed(1)}%`],
      ["Down", `${(link.downBytesPerS / 1000).toFixed(1)} kB/s`],
      ["Up", `${(link.upBytesPerS / 1000).toFixed(1)} kB/s`],
      ["Interpolation", `${Math.round(link.interpolationDelayMs)} ms`],
      ["Late inputs", `${link.inputsMissed} of ${link.inputs}`],
    ];
    this.figures.replaceChildren(
      ...rows.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]),
    );
  }

  private open(isOpen: boolean): void {
    this.figures.hidden = !isOpen;
    this.chip.setAttribute("aria-expanded", String(isOpen));
  }
}
