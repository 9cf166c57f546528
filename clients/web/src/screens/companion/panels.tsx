import { useState } from "preact/hooks";
import { api } from "../../connection/api";
import type { NotedEntry, SolvedNotes } from "../../gen/clueless/v1/coach_pb";
import { playerName, remarkOn } from "../../presenter/marks";
import { tableNotes } from "../../presenter/table-notes";
import type { Wording } from "../../presenter/wording";
import { Pending, useAnswer } from "../../widgets/answer";
import { Button } from "../../widgets/Button";
import { CardName } from "../../widgets/Cards";
import { Dialog } from "../../widgets/Dialog";
import { Scroller } from "../../widgets/Scroller";
import { Grid } from "../notepad/Grid";

interface Props {
  solved: SolvedNotes;
  words: Wording;
}

export function SheetPanel({ solved: { sheet, deals, viewer }, words }: Props) {
  const [opened, setOpened] = useState("");
  if (!sheet) return <p class="pending">The notepad returns once the notes are mended.</p>;
  return (
    <Scroller label="Your notepad">
      <Grid
        sheet={sheet}
        words={words}
        nameOf={(holder) => playerName(holder, viewer)}
        standingOf={(card) => remarkOn(card, sheet, () => "", words).standing}
        onOpen={setOpened}
      />
      <p class="help notepad-key">
        ✓ has it, × does not. Choose any box to see why.{" "}
        {deals === undefined
          ? "The odds are estimates."
          : `${deals === 1n ? "One deal agrees" : `${deals.toLocaleString("en")} deals agree`} with the notes.`}
      </p>
      {opened && <Reasons card={opened} words={words} onClose={() => setOpened("")} />}
    </Scroller>
  );
}

function Reasons({ card, words, onClose }: { card: string; words: Wording; onClose(): void }) {
  const { text: notes, edition } = tableNotes.current;
  const { value, problem } = useAnswer(() => api.solveNotes({ notes, edition, explain: card }));
  const { sheet, viewer = "" } = value?.solved ?? {};
  const row = sheet?.rows.find((each) => each.card === card);
  return (
    <Dialog title={words.name(card)} onClose={onClose}>
      {!row && <Pending problem={problem ?? value?.solved?.problem?.message} />}
      <ul class="rows">
        {sheet?.holders.map((holder, column) => (
          <li key={holder}>
            <div>
              <strong>{playerName(holder, viewer)}</strong>
              <span class="help">{row?.boxes[column]?.why}</span>
            </div>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export function AdvicePanel({ solved: { advice, sheet }, words }: Props) {
  const most = Math.max(0.01, ...advice.map(({ bits }) => bits));
  return (
    <Scroller label="What to ask next">
      <div class="listing">
        <p class="help">
          {advice.length > 0
            ? "The best question in each room, and how much it should tell. One bit halves the possibilities."
            : sheet?.solution
              ? "There is nothing left to ask. Accuse!"
              : "Advice needs your name and your cards, and notes that agree."}
        </p>
        <ul class="rows">
          {advice.map(({ cards, bits }) => (
            <li key={cards?.room}>
              <div>
                <strong>{words.name(cards?.room ?? "")}</strong>
                <div class="card-names">
                  <CardName card={cards?.suspect ?? ""} words={words} />
                  <CardName card={cards?.weapon ?? ""} words={words} />
                </div>
              </div>
              <span class="help bits">
                <meter value={bits} max={most} aria-hidden="true" />
                {bits.toFixed(2)} bits
              </span>
            </li>
          ))}
        </ul>
      </div>
    </Scroller>
  );
}

/** `onCorrect` is absent while the entries are older than the notes, as their lines may have moved. */
export function EntriesPanel(props: { solved: SolvedNotes; onCorrect?(entry: NotedEntry): void }) {
  const { entries, problem } = props.solved;
  return (
    <Scroller label="Entries">
      <div class="listing">
        {!entries.length && <p class="pending">Nothing has been noted yet.</p>}
        <ul class="rows">
          {entries.toReversed().map((entry) => (
            <li key={entry.line} class={problem?.lines.includes(entry.line) ? "at-fault" : ""}>
              <div>
                <span class="badge">
                  Line {entry.line}
                  {problem?.lines.includes(entry.line) && ": check this"}
                </span>
                {entry.summary}
              </div>
              <Button
                kind="quiet"
                icon="pencil"
                label={`Correct line ${entry.line}`}
                disabled={!props.onCorrect}
                onClick={() => props.onCorrect?.(entry)}
              />
            </li>
          ))}
        </ul>
      </div>
    </Scroller>
  );
}
