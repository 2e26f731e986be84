// What the race mode publishes. docs/rules.md says what each figure means.
import type { Game } from "seamless-client";

/** A figure that is not published is 0. */
export interface Racer {
  readonly id: number;
  readonly checkpoints: number;
  readonly time: number;
  readonly place: number;
  readonly out: number;
}

export interface Race {
  readonly phase: string;
  readonly round: number;
  readonly rounds: number;
  readonly minPlayers: number;
  readonly checkpoints: number;
  readonly start: number;
  readonly end: number;
  readonly racers: ReadonlyMap<number, Racer>;
}

/** Such as "phase=running round=2". */
class Figures extends URLSearchParams {
  constructor(text: string) {
    super(text.replaceAll(" ", "&"));
  }

  number(name: string): number {
    return Number(this.get(name)) || 0;
  }
}

/** Null in any other game. */
export function readRace(game: Game): Race | null {
  const figures = new Figures(game.published("race") ?? "");
  const phase = figures.get("phase");
  if (!phase) return null;
  const racers = game.players.flatMap(({ id }) => readRacer(game, id) ?? []);
  return {
    phase,
    round: figures.number("round"),
    rounds: figures.number("rounds"),
    minPlayers: figures.number("min_players"),
    checkpoints: figures.number("checkpoints"),
    start: figures.number("start"),
    end: figures.number("end"),
    racers: new Map(racers.map((racer) => [racer.id, racer])),
  };
}

function readRacer(game: Game, id: number): Racer | null {
  const text = game.published(`race.${id}`);
  if (!text) return null;
  const figures = new Figures(text);
  return {
    id,
    checkpoints: figures.number("checkpoints"),
    time: figures.number("time"),
    place: figures.number("place"),
    out: figures.number("out"),
  };
}
