import type { Notice, Standing } from "../api/notices.js";
import type { Engine } from "../engine/engine.js";
import { eventTypes, idOrNull, listOf, noticeKinds } from "./reading.js";
import { playerOf } from "./things.js";

export function readNotice(engine: Engine): Notice | null {
  const { api, client, memory } = engine;
  const { notice } = engine.structs;
  if (!api.seamless_next_notice(client, notice.address)) return null;
  const kind = noticeKinds[notice.kind];
  if (kind === "message") {
    const bytes = memory.copyOut(notice.text, notice.textSize);
    return { kind, text: new TextDecoder().decode(bytes), bytes };
  }
  const text = memory.text(notice.text, notice.textSize);
  switch (kind) {
    case "joined":
    case "left":
      return { kind, player: notice.body, name: text };
    case "stage":
      return { kind, level: text, newMatch: notice.newMatch !== 0 };
    case "published":
      return { kind, key: memory.text(notice.key), text };
    case "result":
      return { kind, summary: text, standings: readStandings(engine) };
    case "draining":
      return { kind, seconds: notice.seconds };
    case "event":
    case "takenBack":
      return {
        kind,
        event: eventTypes[notice.event],
        tick: notice.tick,
        body: idOrNull(notice.body),
        subject: notice.subject,
        x: notice.x,
        y: notice.y,
        label: memory.text(notice.label),
      };
  }
}

function readStandings(engine: Engine): Standing[] {
  const { player } = engine.structs;
  return listOf(
    (index) => engine.api.seamless_standing_at(engine.client, index, player.address),
    () => ({
      ...playerOf(engine),
      place: player.place,
      score: player.score,
      note: engine.memory.text(player.note),
    }),
  );
}
