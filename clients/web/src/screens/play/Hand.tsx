import { useState } from "preact/hooks";
import { columns, tall } from "../../browser/layout";
import { CardName, CardRow } from "../../widgets/Cards";
import { Dialog } from "../../widgets/Dialog";
import { useTable } from "../table/context";

/** The viewer's cards and the face-up ones. Where room is short, only their names show. */
export function Hand() {
  const { game, words } = useTable();
  const [enlarged, setEnlarged] = useState(false);
  const { hand, position } = game.view;
  const piles = [
    { title: "Your cards", cards: hand },
    { title: "Face up", cards: position?.faceUp ?? [] },
  ].filter((pile) => pile.cards.length > 0);
  if (piles.length === 0) return null;
  const roomy = columns.value === 3 || (tall.value && hand.length <= 6);
  return (
    <div class="hand">
      {piles.map(({ title, cards }) => (
        <section key={title} aria-label={title} class={roomy && cards === hand ? "" : "card-names"}>
          <h2>{title}</h2>
          {roomy && cards === hand ? (
            <CardRow cards={cards} words={words} size="small" />
          ) : (
            cards.map((card) => <CardName key={card} card={card} words={words} />)
          )}
        </section>
      ))}
      <button type="button" aria-label="Enlarge the cards" onClick={() => setEnlarged(true)} />
      {enlarged && (
        <Dialog title="Cards" onClose={() => setEnlarged(false)}>
          {piles.map(({ title, cards }) => (
            <div key={title} class="stack">
              <h3>{title}</h3>
              <CardRow cards={cards} words={words} size="medium" />
            </div>
          ))}
        </Dialog>
      )}
    </div>
  );
}
