import { useState } from "preact/hooks";
import type { NotedEntry, SolvedNotes } from "../../gen/clueless/v1/coach_pb";
import { accusationLine, factLine, suggestionLine } from "../../presenter/table-notes";
import { capital } from "../../presenter/text";
import { type Cards, cardsOf, type Wording } from "../../presenter/wording";
import { Button } from "../../widgets/Button";
import { Chips, cardOptions, NO_CARDS, TrioChips } from "../../widgets/Chips";
import { Choice } from "../../widgets/Choice";
import { Dialog } from "../../widgets/Dialog";

// No player can have this name.
const NOBODY = "nobody";

interface Props {
  solved: SolvedNotes;
  words: Wording;
  /** The entry to correct. It is absent for a new one. */
  entry?: NotedEntry;
  onSave(line: string): void;
  onClose(): void;
}

/** Takes a suggestion, an accusation or a fact in a few taps. */
export function EntryDialog({ solved, words, entry, onSave, onClose }: Props) {
  const [kind, setKind] = useState<"suggestion" | "accusation" | "fact">("suggestion");
  const [who, setWho] = useState(entry?.asker || solved.nextPlayer);
  const [cards, setCards] = useState<Cards>(entry?.cards ?? NO_CARDS);
  const showings = entry?.showings ?? [];
  const [showers, setShowers] = useState(showings.map(({ player }) => player));
  const [seen, setSeen] = useState(new Map(showings.map(({ player, card }) => [player, card])));
  const [yes, setYes] = useState<boolean>();
  const [held, setHeld] = useState<string[]>([]);

  const named = cardsOf(cards).filter(Boolean);
  const answers = showers.filter((player) => player !== who);
  const shown = answers
    .filter((player) => player !== NOBODY)
    .map((player) => ({ player, card: named.find((card) => card === seen.get(player)) ?? "" }));
  const judged = yes !== undefined;
  const line =
    who &&
    {
      suggestion: named.length === 3 && answers.length > 0 && suggestionLine(who, cards, shown),
      accusation: named.length === 3 && judged && accusationLine(who, cards, yes),
      fact: held.length > 0 && judged && factLine(who, held, yes),
    }[kind];

  const players = solved.players.map((name) => ({ value: name, label: <bdi>{name}</bdi> }));
  const either = (legend: string, ifYes: string, ifNo: string) => (
    <Choice
      legend={legend}
      look="chips"
      options={[
        { value: true, label: ifYes },
        { value: false, label: ifNo },
      ]}
      value={yes}
      onChange={setYes}
    />
  );
  const footer = (
    <>
      {entry && (
        <Button kind="danger" onClick={() => onSave("")}>
          Delete
        </Button>
      )}
      <Button kind="primary" disabled={!line} onClick={() => line && onSave(line)}>
        Note it
      </Button>
    </>
  );
  return (
    <Dialog
      title={entry ? `Correct line ${entry.line}` : "What happened?"}
      {...{ onClose, footer }}
    >
      <div class="entry-form">
        {entry && <p class="help">It now says: {entry.summary}</p>}
        <Choice
          legend="Kind of entry"
          options={[
            { value: "suggestion" as const, label: capital(words.suggestion) },
            { value: "accusation" as const, label: "Accusation" },
            { value: "fact" as const, label: "Fact" },
          ]}
          value={kind}
          onChange={(picked) => {
            setKind(picked);
            setYes(undefined);
          }}
        />
        <Choice legend="Who" look="chips" options={players} value={who} onChange={setWho} />
        {kind === "fact" ? (
          <>
            {either("What you learned", "Has", "Does not have")}
            <Chips
              legend="Cards"
              options={words.kinds.flatMap((each) => cardOptions(each.cards, words))}
              values={held}
              onChange={setHeld}
            />
          </>
        ) : (
          <TrioChips words={words} value={cards} onChange={setCards} />
        )}
        {kind === "accusation" && either("How it went", "Right", "Wrong")}
        {kind === "suggestion" && (
          <Chips
            legend="Who showed a card"
            options={[
              ...players.filter(({ value }) => value !== who),
              { value: NOBODY, label: "Nobody" },
            ]}
            values={answers}
            onChange={(picked) =>
              setShowers(picked.at(-1) === NOBODY ? [NOBODY] : picked.filter((p) => p !== NOBODY))
            }
          />
        )}
        {kind === "suggestion" &&
          shown
            .filter(({ card }) => card || (who === solved.viewer && named.length === 3))
            .map(({ player, card }) => (
              <Choice
                key={player}
                legend={`The card that ${player} showed`}
                look="chips"
                options={cardOptions(named, words)}
                value={card}
                onChange={(picked) => setSeen(new Map([...seen, [player, picked]]))}
              />
            ))}
      </div>
    </Dialog>
  );
}
