// The race mode's display.
import type { Game } from "seamless-client";
import type { Roster } from "../view/roster.js";
import { clockText, type Display, dotted, type Row, urgentSeconds } from "./display.js";
import type { Race, Racer } from "./race-state.js";

export function raceDisplay(game: Game, roster: Roster, race: Race): Display {
  const left = Math.max(Math.ceil((race.end - game.tick) / game.tickRate), 0);
  if (race.phase === "lobby") {
    return race.end === 0
      ? { title: "Waiting for players", detail: `${game.players.length} of ${race.minPlayers}` }
      : { title: `The race starts in ${left}`, detail: "Try your moves" };
  }

  const rows = rowsOf(game, roster, race);
  const round = race.rounds > 1 ? `Round ${race.round} of ${race.rounds}` : "";
  if (race.phase === "standings") return { rows, heading: round, footer: `Next round in ${left}` };
  if (race.phase === "podium") {
    const heading = rows.length > 0 ? `${rows[0].name} wins!` : "The race is over";
    return { rows, heading, footer: `Next race in ${left}` };
  }

  const elapsed = (game.tick - race.start) / game.tickRate;
  const isRunning = race.phase === "running";
  return {
    rows,
    title: clockText(elapsed, 1),
    detail: dotted(round, isRunning ? `${clockText(left)} left` : "Get ready"),
    isUrgent: isRunning && left <= urgentSeconds,
    note: noteOf(game, race),
    shout: elapsed < 0 ? String(Math.ceil(-elapsed)) : elapsed < 0.8 ? "Go!" : "",
  };
}

const wasOutBefore = (racer: Racer, race: Race): boolean => racer.out > 0 && racer.out < race.round;

/** Those with a place, then those on their way by checkpoints, then those who are out. */
function rowsOf(game: Game, roster: Roster, race: Race): Row[] {
  const order = (one: Racer, other: Racer): number =>
    Number(wasOutBefore(one, race)) - Number(wasOutBefore(other, race)) ||
    Number(one.place === 0) - Number(other.place === 0) ||
    one.place - other.place ||
    other.checkpoints - one.checkpoints;
  const racers = [...race.racers.values()].sort(
    (one, other) => order(one, other) || one.id - other.id,
  );
  return racers.map((racer) => ({
    id: racer.id,
    name: roster.nameOf(racer.id),
    rank: racer.place || racers.findIndex((other) => order(racer, other) === 0) + 1,
    score: scoreOf(game, race, racer),
    isOut: racer.out > 0,
  }));
}

function scoreOf(game: Game, race: Race, racer: Racer): string {
  if (wasOutBefore(racer, race)) return `out in ${racer.out}`;
  if (racer.time > 0) return clockText(racer.time / game.tickRate, 2);
  if (racer.place > 0) return "no time";
  return race.checkpoints > 0 ? `⚑ ${racer.checkpoints}/${race.checkpoints}` : "";
}

function noteOf(game: Game, race: Race): string {
  if (game.player === null) return "";
  const racer = race.racers.get(game.player);
  if (!racer) return "You will join the next race";
  if (racer.out > 0) return "You are knocked out";
  return racer.place > 0
    ? `You finished in place ${racer.place}, in ${scoreOf(game, race, racer)}`
    : "";
}
