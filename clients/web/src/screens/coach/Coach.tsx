import { useState } from "preact/hooks";
import { api } from "../../connection/api";
import { type Remark, RemarkKind } from "../../gen/clueless/v1/coach_pb";
import { Pending, useAnswer } from "../../widgets/answer";
import { Choice } from "../../widgets/Choice";
import { Dialog } from "../../widgets/Dialog";
import { Icon, type IconName } from "../../widgets/Icon";
import { Steps } from "../../widgets/Steps";
import { useTable } from "../table/context";
import "../../widgets/chips.css";
import "./coach.css";

const ICONS: Record<RemarkKind, IconName> = {
  [RemarkKind.UNSPECIFIED]: "hint",
  [RemarkKind.DEDUCTION]: "hint",
  [RemarkKind.SUGGESTION]: "search",
  [RemarkKind.SHOWING]: "card",
  [RemarkKind.MISSED_WIN]: "crown",
  [RemarkKind.ACCUSATION]: "envelope",
};

/** Goes through one seat's turns in a finished game. */
export function Coach({ onClose }: { onClose(): void }) {
  const { game, words } = useTable();
  const seats = game.view.position?.seats.map(({ character }) => character) ?? [];
  const [seat, setSeat] = useState(game.view.seat || (seats[0] ?? ""));
  const { value, problem } = useAnswer(() => api.getCoaching({ code: game.code, seat }), seat);
  const coaching = value?.coaching?.seat === seat ? value.coaching : undefined;
  const label = (each: string) => (each === words.seat ? "You" : words.short(each));
  return (
    <Dialog title="The coach" onClose={onClose} wide>
      <Choice
        legend="Whose game"
        look="chips"
        options={seats.map((each) => ({ value: each, label: label(each) }))}
        value={seat}
        onChange={setSeat}
      />
      {coaching ? (
        <div class="coaching">
          <p class="story">{coaching.summary.join(" ")}</p>
          <p class="help">
            Each turn is judged by what the player knew then. One bit halves the possibilities.
          </p>
          {coaching.turns.map(({ number, remarks }) => (
            <section key={number}>
              <h3>Turn {number}</h3>
              <ul>
                {remarks.map((remark) => (
                  <Said key={remark.text} remark={remark} />
                ))}
              </ul>
            </section>
          ))}
        </div>
      ) : (
        <Pending problem={problem} />
      )}
    </Dialog>
  );
}

function Said({ remark }: { remark: Remark }) {
  return (
    <li class={remark.mistake ? "said mistake" : "said"}>
      <Icon name={ICONS[remark.kind]} />
      <div>
        {remark.mistake && <span class="badge">Missed</span>}
        {remark.text}
        {remark.steps.length > 0 && (
          <details>
            <summary>How</summary>
            <Steps steps={remark.steps} />
          </details>
        )}
      </div>
    </li>
  );
}
