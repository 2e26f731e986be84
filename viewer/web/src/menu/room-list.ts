import { type ConnectOptions, listRooms, type PublicRoom } from "seamless-client";
import { element, make, setText } from "../dom.js";
import { dotted } from "../hud/display.js";
import { problemOf } from "../play/problems.js";
import { secretsInAddress, server } from "./address.js";

const refreshMs = 3000;

/** The server's public rooms, kept fresh for as long as they are in sight. */
export class RoomList {
  private readonly list = element("room-list");
  private readonly status = element("rooms-status");
  private rows = new Map<string, Row>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly enter: (choice: ConnectOptions) => void) {}

  show(): void {
    this.rows.clear();
    this.list.replaceChildren();
    setText(this.status, "Looking for rooms…");
    void this.refresh();
  }

  private async refresh(): Promise<void> {
    if (element("rooms-pane").offsetParent === null) return;
    try {
      const { token } = secretsInAddress();
      if (!document.hidden) this.fill(await listRooms(server, { token }));
    } catch (error) {
      setText(this.status, problemOf(error).text);
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh(), refreshMs);
  }

  /** A room keeps its row and its place, so that nothing moves from under a finger. */
  private fill(rooms: readonly PublicRoom[]): void {
    const before = this.rows;
    this.rows = new Map();
    for (const room of rooms.toSorted((one, other) => +one.started - +other.started)) {
      const row = before.get(room.room) ?? new Row(room, this.enter);
      row.describe(room);
      this.rows.set(room.room, row);
      if (!before.delete(room.room)) this.list.append(row.item);
    }
    for (const { item } of before.values()) item.remove();
    setText(this.status, rooms.length > 0 ? "" : "Nobody is playing yet. Be the first!");
  }
}

class Row {
  readonly item: HTMLElement;
  private readonly title = make("strong", "");
  private readonly state = make("small", "");
  private readonly join = make("button", "join primary", "Join");

  constructor({ room }: PublicRoom, enter: (choice: ConnectOptions) => void) {
    const watch = make("button", "watch", "Watch");
    watch.onclick = () => enter({ room, spectate: true });
    this.join.onclick = () => enter({ room });
    this.item = make("li", "", make("div", "", this.title, this.state), watch, this.join);
  }

  describe({ game, level, players, size, started }: PublicRoom): void {
    setText(this.title, dotted(game, level));
    setText(this.state, dotted(`${players} of ${size}`, started ? "under way" : "open"));
    this.item.classList.toggle("started", started);
    this.join.disabled = players >= size;
    setText(this.join, this.join.disabled ? "Full" : "Join");
  }
}
