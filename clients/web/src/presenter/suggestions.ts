import type { Update } from "../gen/clueless/v1/view_pb";
import { cardsOf } from "./wording";

export interface Suggestion {
  turn: number;
  seat: string;
  cards: string[];
  passed: string[];
  /** Who showed a card, or empty. */
  shower: string;
  /** The card that was shown, if the viewer saw it. */
  shown: string;
  unanswered: boolean;
}

/** Gathers who asked what, who passed and who showed, in the order of asking. */
export function suggestionsIn(updates: readonly Update[]): Suggestion[] {
  const suggestions: Suggestion[] = [];
  let turn = 0;
  for (const { events } of updates) {
    for (const [index, { kind }] of events.entries()) {
      const last = suggestions.at(-1);
      if (kind.case === "turnBegan") {
        turn = kind.value.number;
      } else if (kind.case === "suggested") {
        const asked = { turn, seat: kind.value.seat, cards: cardsOf(kind.value.cards) };
        suggestions.push({ ...asked, passed: [], shower: "", shown: "", unanswered: false });
      } else if (last && kind.case === "passed") {
        last.passed.push(kind.value);
      } else if (last && kind.case === "unanswered") {
        last.unanswered = true;
      } else if (last && kind.case === "showed" && kind.value.answers) {
        const next = events[index + 1]?.kind;
        last.shower = kind.value.seat;
        last.shown = next?.case === "seen" ? next.value.card : "";
      }
    }
  }
  return suggestions;
}
