/** A figure that is not published is 0. docs/rules.md says what each means. */
export interface Racer {
  readonly id: number;
  readonly checkpoints: number;
  readonly time: number;
  readonly place: number;
  readonly out: number;
}

/** What the race mode publishes. In any other game, its phase stays empty. */
export class Race {
  phase = "";
  round = 0;
  rounds = 0;
  minPlayers = 0;
  checkpoints = 0;
  start = 0;
  end = 0;
  readonly racers = new Map<number, Racer>();

  read(key: string, text: string): void {
    if (!/^race(\.\d+)?$/.test(key)) return;
    const words = new URLSearchParams(text.replaceAll(" ", "&"));
    const figure = (name: string): number => Number(words.get(name)) || 0;
    const checkpoints = figure("checkpoints");
    if (key === "race") {
      this.phase = words.get("phase") ?? "";
      this.round = figure("round");
      this.rounds = figure("rounds");
      this.minPlayers = figure("min_players");
      this.checkpoints = checkpoints;
      this.start = figure("start");
      this.end = figure("end");
      return;
    }
    const id = Number(key.slice("race.".length));
    const racer = {
      id,
      checkpoints,
      time: figure("time"),
      place: figure("place"),
      out: figure("out"),
    };
    if (text === "") this.racers.delete(id);
    else this.racers.set(id, racer);
  }

  clear(): void {
    this.phase = "";
    this.racers.clear();
  }
}
