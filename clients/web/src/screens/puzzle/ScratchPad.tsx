import { create } from "@bufbuild/protobuf";
import { stored } from "../../browser/stored";
import { BoxVerdict, NotepadSheetSchema } from "../../gen/clueless/v1/analysis_pb";
import type { Puzzle } from "../../gen/clueless/v1/coach_pb";
import { ENVELOPE, playerName, remarkOn } from "../../presenter/marks";
import type { Wording } from "../../presenter/wording";
import { Grid } from "../notepad/Grid";

const saved = stored("puzzle-marks", { id: "", marks: {} as Record<string, string> });

/** A notepad with only the solver's hand filled in. The rest is for their own marks. */
export function ScratchPad({ puzzle, words }: { puzzle: Puzzle; words: Wording }) {
  const { id, players, hand } = puzzle;
  const [me = ""] = players;
  const holders = [...players, ENVELOPE];
  const verdict = (mine: boolean, holder: string) => {
    if (holder === me) return mine ? BoxVerdict.YES : BoxVerdict.NO;
    return mine ? BoxVerdict.NO : BoxVerdict.UNKNOWN;
  };
  const rows = words.edition.cards.map(({ id: card }) => ({
    card,
    holder: hand.includes(card) ? me : "",
    boxes: holders.map((holder) => ({ verdict: verdict(hand.includes(card), holder) })),
  }));
  const sheet = create(NotepadSheetSchema, { holders, rows });
  const marks = saved.value.id === id ? saved.value.marks : {};
  const markAt = (card: string, holder: string) => marks[`${card} ${holder}`] ?? "";
  return (
    <section class="panel scratch-pad" aria-label="Your notepad">
      <Grid
        sheet={sheet}
        words={words}
        nameOf={(holder) => playerName(holder, me)}
        standingOf={(card) => remarkOn(card, sheet, markAt, words).standing}
        markAt={markAt}
        onMark={({ card, holder, symbol }) =>
          saved.set({ id, marks: { ...marks, [`${card} ${holder}`]: symbol } })
        }
      />
      <p class="help notepad-key">Choose a box to pencil in ×, ✓ or ?.</p>
    </section>
  );
}
