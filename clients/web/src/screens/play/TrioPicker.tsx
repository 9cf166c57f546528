import { useState } from "preact/hooks";
import { capital } from "../../presenter/text";
import { type Cards, cardsOf } from "../../presenter/wording";
import { Button } from "../../widgets/Button";
import { CardRow } from "../../widgets/Cards";
import { Confirm } from "../../widgets/Confirm";
import { Dialog } from "../../widgets/Dialog";
import { useTable } from "../table/context";
import { CardChoice } from "./CardChoice";

export function SuggestionPicker({ rooms, onClose }: { rooms: string[]; onClose(): void }) {
  const { words, act } = useTable();
  const verb = capital(words.suggest);
  const [room = ""] = rooms.length === 1 ? rooms : [];
  return (
    <TrioPicker
      title={room ? `${verb} ${words.at(room)}` : `${verb} about any room`}
      verb={verb}
      say={(cards) => words.asking(cards)}
      rooms={rooms}
      initial={{ suspect: "", weapon: "", room }}
      onPick={(value) => act({ kind: { case: "suggest", value } })}
      onClose={onClose}
    />
  );
}

export function AccusationPicker({ onClose }: { onClose(): void }) {
  const { words, act, remark } = useTable();
  const [asking, setAsking] = useState<Cards>();
  const [suspect = "", weapon = "", room = ""] = words.kinds.map(({ cards }) =>
    cards.find((card) => remark(card).standing === "answer"),
  );
  const doubtful = cardsOf(asking).filter((card) => remark(card).standing === "ruled-out");
  return (
    <>
      <TrioPicker
        title="Make an accusation"
        verb="Accuse"
        say={(cards) => `${words.trio(cards)}.`}
        initial={{ suspect, weapon, room }}
        onPick={setAsking}
        onClose={onClose}
      />
      {asking && (
        <Confirm
          title="Are you sure?"
          verb="Yes, accuse"
          onConfirm={() => act({ kind: { case: "accuse", value: asking } })}
          onClose={() => setAsking(undefined)}
        >
          <div class="reveal">
            <CardRow cards={cardsOf(asking)} words={words} size="medium" />
            <p>If you are right, you win. If you are wrong, you are out.</p>
          </div>
          {doubtful.map((card) => (
            <p key={card} class="problem">
              Your notepad rules out {words.the(card)}.
            </p>
          ))}
        </Confirm>
      )}
    </>
  );
}

interface Props {
  title: string;
  verb: string;
  say(cards: Cards): string;
  /** The rooms to choose among, if not all. */
  rooms?: string[];
  initial: Cards;
  onPick(cards: Cards): unknown;
  onClose(): void;
}

function TrioPicker({ title, verb, say, rooms, initial, onPick, onClose }: Props) {
  const { words } = useTable();
  const [chosen, setChosen] = useState(initial);
  const missing = words.kinds.find(({ field }) => !chosen[field]);
  const footer = (
    <>
      <p role="status">{missing ? `Choose the ${missing.title.toLowerCase()}.` : say(chosen)}</p>
      <Button kind="primary" disabled={!!missing} onClick={() => onPick(chosen)}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} footer={footer} wide>
      {words.kinds
        .map((kind) => (kind.field === "room" && rooms ? { ...kind, cards: rooms } : kind))
        .filter(({ field, cards }) => cards.length > 1 || !initial[field])
        .map(({ field, title, cards }) => (
          <CardChoice
            key={field}
            legend={title}
            cards={cards}
            value={chosen[field]}
            onChange={(card) => setChosen({ ...chosen, [field]: card })}
          />
        ))}
    </Dialog>
  );
}
