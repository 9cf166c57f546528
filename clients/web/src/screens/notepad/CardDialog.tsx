import { api } from "../../connection/api";
import { holderName } from "../../presenter/marks";
import { capital, listed } from "../../presenter/text";
import { Pending, useAnswer } from "../../widgets/answer";
import { Dialog } from "../../widgets/Dialog";
import { attempt } from "../../widgets/Toasts";
import { useTable } from "../table/context";
import { describeBox } from "./Grid";

interface Props {
  card: string;
  writable: boolean;
  onClose(): void;
}

/** One row of the notepad: why each box is as it is, and room for any short mark. */
export function CardDialog({ card, writable, onClose }: Props) {
  const { game, followed, words } = useTable();
  const { value, problem } = useAnswer(
    () => api.getNotepad({ code: game.code, explain: card }),
    followed.notepad.sheet.value,
  );
  const row = value?.sheet?.rows.find((each) => each.card === card);
  return (
    <Dialog title={words.name(card)} onClose={onClose}>
      {!row && <Pending problem={problem} />}
      {!!row?.shownTo.length && (
        <p>You have shown it to {listed(row.shownTo.map((seat) => words.name(seat)))}.</p>
      )}
      <ul class="rows">
        {value?.sheet?.holders.map((holder, column) => {
          const box = row?.boxes[column];
          const { sign, said } = describeBox(box);
          const name = holderName(holder, words);
          return (
            <li key={holder}>
              <div>
                <strong>{name}:</strong> {capital(said)}
                <span class="help">{box?.why}</span>
              </div>
              {writable && !sign && (
                <input
                  class="own-mark"
                  aria-label={`Your mark for ${name}`}
                  placeholder="mark"
                  maxLength={4}
                  defaultValue={followed.seatDesk.markAt(card, holder)}
                  onInput={({ currentTarget: { value: symbol } }) =>
                    attempt(followed.seatDesk.mark({ card, holder, symbol }))
                  }
                />
              )}
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}
