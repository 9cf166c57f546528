import { useState } from "preact/hooks";
import { api } from "../../connection/api";
import { guest } from "../../connection/guest";
import { Dealing, type Edition } from "../../gen/clueless/v1/edition_pb";
import { type Deal, headings, tableNotes } from "../../presenter/table-notes";
import { Wording } from "../../presenter/wording";
import { Button } from "../../widgets/Button";
import { Chips, cardOptions } from "../../widgets/Chips";
import { Choice } from "../../widgets/Choice";
import { Switch } from "../../widgets/Switch";

/** Asks who is playing and what was dealt. */
export function SetUp({ editions, onPaste }: { editions: Edition[]; onPaste(): void }) {
  const [deal, setDeal] = useState<Deal>({
    edition: editions[0]?.id ?? "",
    me: guest.value?.name ?? "",
    others: "",
    hand: [],
    faceUp: [],
    sizes: "",
    everyoneShows: false,
  });
  const [problem, setProblem] = useState("");
  const edition = editions.find(({ id }) => id === deal.edition);
  if (!edition) return null;
  const words = new Wording(edition);
  const all = words.kinds.flatMap(({ cards }) => cards);
  const change = (part: Partial<Deal>) => {
    setDeal({ ...deal, ...part });
    setProblem("");
  };
  const field = (name: "me" | "others" | "sizes", label: string, placeholder = "") => (
    <label class="field">
      {label}
      <input
        value={deal[name]}
        placeholder={placeholder}
        autocomplete="off"
        onInput={(event) => change({ [name]: event.currentTarget.value })}
      />
    </label>
  );

  async function begin() {
    if (!deal.me.trim() || !deal.hand.length) return setProblem("Give your name and your cards.");
    const notes = headings(deal);
    const { solved } = await api.solveNotes({ notes, edition: deal.edition });
    if (solved?.problem) setProblem(solved.problem.message.replace(/^Line \d+: /, ""));
    else tableNotes.write(notes, deal.edition);
  }

  return (
    <section class="panel stack set-up" aria-label="A new game">
      <p>
        Playing with a real board? Enter each turn here, and the notepad works out all that follows.
        This browser keeps the notes.
      </p>
      <Choice
        legend="Cards"
        look="chips titles"
        options={editions.map(({ id, title }) => ({ value: id, label: title }))}
        value={deal.edition}
        onChange={(id) => change({ edition: id, hand: [], faceUp: [] })}
      />
      {field("me", "You")}
      {field("others", "The others, in turn order after you", "Bo, Cy, Di")}
      <Chips
        legend="Your cards"
        options={cardOptions(all, words)}
        values={deal.hand}
        onChange={(hand) => change({ hand })}
      />
      <details open={edition.mechanisms?.dealing === Dealing.EQUAL}>
        <summary>Face-up cards, hand sizes and house rules</summary>
        <div class="stack">
          <Chips
            legend="Face up"
            options={cardOptions(all, words)}
            values={deal.faceUp}
            onChange={(faceUp) => change({ faceUp })}
          />
          {field("sizes", "Hand sizes, beginning with yours", "Any fair deal")}
          <Switch
            label="Everyone answers"
            help="Each player who can shows a card, and not only the first."
            on={deal.everyoneShows}
            onChange={(everyoneShows) => change({ everyoneShows })}
          />
        </div>
      </details>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <Button kind="primary" class="large" onClick={begin}>
        Begin
      </Button>
      <div class="actions">
        <Button kind="quiet" onClick={onPaste}>
          Paste notes instead
        </Button>
        {tableNotes.canUndo && (
          <Button kind="quiet" onClick={tableNotes.undo}>
            Back to the last game
          </Button>
        )}
      </div>
    </section>
  );
}
