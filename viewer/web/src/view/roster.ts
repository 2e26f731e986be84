import type { Race } from "../hud/race-state.js";
import { type BoardLine, boardOf } from "../hud/published.js";
import type { Game, Player } from "seamless-client";

/** A server takes a round trip to bring a distant player into view. */
const patienceSeconds = 1;

/** Who is in the room, how each stands in a race, and whom the camera follows. */
export class Roster {
  race: Race | null = null;
  followed: number | null = null;
  private missingSeconds = 0;
  private players: readonly Player[] = [];
  private names = new Map<number, string>();

  constructor(private readonly game: Game) {}

  update(elapsed: number): void {
    const { game } = this;
    if (this.players !== game.players) {
      this.players = game.players;
      this.names = new Map(game.players.map(({ id, name }) => [id, name || `Player ${id + 1}`]));
    }
    if (game.me) this.followed = game.me.id;
    const isInView = this.followed !== null && game.body(this.followed) !== null;
    this.missingSeconds = isInView ? 0 : this.missingSeconds + elapsed;
    if (this.followed !== null && this.missingSeconds <= patienceSeconds) return;
    const atHand = game.bodies.find(({ isPlayer }) => isPlayer);
    if (atHand) this.follow(atHand.id);
    else this.followNext(1);
  }

  has(id: number): boolean {
    return this.names.has(id);
  }

  nameOf(id: number): string {
    return this.names.get(id) ?? "A player";
  }

  /** Passes over those who are known to have no body. */
  followNext(way: 1 | -1): void {
    const board = boardOf(this.game);
    const ids = this.players.map(({ id }) => id).filter((id) => this.mayHaveBody(id, board));
    if (way < 0) ids.reverse();
    const from = this.followed ?? -1;
    this.follow(ids.find((id) => (id - from) * way > 0) ?? ids.at(0) ?? null);
  }

  private follow(id: number | null): void {
    this.followed = id;
    this.missingSeconds = 0;
    this.game.watch(id);
  }

  private mayHaveBody(id: number, board: readonly BoardLine[]): boolean {
    if (this.game.body(id)) return true;
    if (id === this.game.player) return false;
    if (!this.race) return board.length === 0 || board.some((line) => line.id === id && !line.isOut);
    if (this.race.phase === "lobby") return true;
    const racer = this.race.racers.get(id);
    return racer !== undefined && racer.place === 0 && racer.out === 0;
  }
}
