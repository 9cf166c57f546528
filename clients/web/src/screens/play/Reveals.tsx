import { stored } from "../../browser/stored";
import { revealsAfter } from "../../presenter/reveals";
import { Button } from "../../widgets/Button";
import { CardRow } from "../../widgets/Cards";
import { Dialog } from "../../widgets/Dialog";
import { useTable } from "../table/context";

/** Keeps what the viewer was shown on the screen until they say that they have seen it. */
export function Reveals() {
  const { game, words } = useTable();
  const seenMs = stored(`seen.${game.code}`, 0);
  const reveals = revealsAfter(seenMs.value, game.updates, words);
  const last = reveals.at(-1);
  if (!last) return null;
  const seen = () => seenMs.set(last.atMs);
  const alone = reveals.length === 1;
  const footer = (
    <Button kind="primary" onClick={seen}>
      Got it
    </Button>
  );
  return (
    <Dialog
      title={alone ? last.title : "What you have learned"}
      onClose={seen}
      footer={footer}
      insistent
    >
      {reveals.map(({ atMs, title, text, cards }) => (
        <div key={`${atMs} ${title}`} class="reveal">
          {!alone && <h3>{title}</h3>}
          <CardRow
            cards={cards}
            words={words}
            size={alone && cards.length === 1 ? "large" : "medium"}
          />
          {text && <p>{text}</p>}
        </div>
      ))}
    </Dialog>
  );
}
