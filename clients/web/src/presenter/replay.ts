import type { Replay } from "../gen/clueless/v1/view_pb";
import { type Line, narrate } from "./narration";
import type { Wording } from "./wording";

export interface Step {
  turn: number;
  active: string;
  tokens: Record<string, string>;
  lines: Line[];
}

/** Makes one step of each update in which something was played. */
export function stepsOf(replay: Replay, words: Wording): Step[] {
  const steps: Step[] = [];
  let now = { turn: 0, active: "", tokens: replay.edition?.board?.starts ?? {} };
  for (const { events } of replay.updates) {
    for (const { kind } of events) {
      if (kind.case === "turnBegan") {
        now = { ...now, turn: kind.value.number, active: kind.value.seat };
      } else if (kind.case === "moved") {
        now = { ...now, tokens: { ...now.tokens, [kind.value.token]: kind.value.destination } };
      }
    }
    const played = events.filter(({ kind }) => kind.case !== "hand" && kind.case !== "notice");
    const lines = narrate(played, words);
    if (lines.length) steps.push({ ...now, lines });
  }
  return steps;
}
