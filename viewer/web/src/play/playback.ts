import { button, element, find, input, setText } from "../dom.js";
import { clockText } from "../hud/display.js";
import { clamp } from "../paint/geometry.js";
import { Button, openReplay, type Replay } from "seamless-client";
import { problemOf } from "./problems.js";
import { type Page, Presenter, type Session } from "./session.js";

const endings = { complete: "", cutShort: " (cut short)", damaged: " (the rest is damaged)" };

/** A replay from the player's own disk. The file goes to no server. */
export class Playback implements Session {
  game: Replay | null = null;
  private presenter: Presenter | undefined;
  private isClosed = false;
  private readonly scrub = input("scrub");
  private readonly speed = find("speed", HTMLSelectElement);

  constructor(
    private readonly page: Page,
    file: File,
    opened: () => void,
  ) {
    page.banner.wait("Opening the replay…");
    file
      .arrayBuffer()
      // A folder cannot be read, and is no more a replay than an empty file is.
      .catch(() => new ArrayBuffer(0))
      .then((bytes) => openReplay(bytes))
      .then((replay) => {
        if (this.isClosed) return replay.close();
        this.start(replay);
        opened();
      })
      .catch((error: unknown) => {
        if (!this.isClosed) page.banner.refuse(problemOf(error));
      });
  }

  frame(elapsed: number): void {
    const { game: replay, presenter } = this;
    if (!replay || !presenter) return;
    this.obey(replay, presenter);
    replay.speed = Number(this.speed.value);
    replay.update();
    if (!presenter.present(elapsed, replay.paused ? 0 : replay.speed, "replaying")) return;
    const position = `${clockText(replay.position)} / ${clockText(replay.length)}`;
    const hasEnded = replay.position >= replay.length;
    setText(element("position"), position + (hasEnded ? endings[replay.ending] : ""));
    this.scrub.valueAsNumber = replay.position;
    this.scrub.setAttribute("aria-valuetext", position);
    button("pause").setAttribute("aria-pressed", String(replay.paused));
  }

  close(): void {
    this.isClosed = true;
    this.game?.close();
  }

  private start(replay: Replay): void {
    this.game = replay;
    this.presenter = new Presenter(replay, this.page);
    this.speed.value = "1";
    this.scrub.max = String(replay.length);
    this.scrub.oninput = () => seek(replay, this.scrub.valueAsNumber);
    button("pause").onclick = () => togglePause(replay);
    this.page.banner.hide();
  }

  private obey(replay: Replay, { roster }: Presenter): void {
    const { controls } = this.page;
    const { speed } = this;
    const step = replay.paused ? 0.1 : 5;
    if (controls.pressed(Button.jump)) togglePause(replay);
    if (controls.pressed(Button.dash)) roster.followNext(1);
    if (controls.pressed(Button.left)) seek(replay, replay.position - step);
    if (controls.pressed(Button.right)) seek(replay, replay.position + step);
    if (controls.pressed(Button.up) && speed.selectedIndex < speed.length - 1)
      speed.selectedIndex++;
    if (controls.pressed(Button.down) && speed.selectedIndex > 0) speed.selectedIndex--;
  }
}

function seek(replay: Replay, position: number): void {
  replay.seek(clamp(position, 0, replay.length));
}

/** At the end, it plays again from the start. */
function togglePause(replay: Replay): void {
  const wasPaused = replay.paused;
  if (wasPaused && replay.position >= replay.length) replay.seek(0);
  replay.paused = !wasPaused;
}
