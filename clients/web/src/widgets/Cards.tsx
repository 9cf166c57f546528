import { CardFace, CardIcon, type CardSize } from "../art";
import type { Wording } from "../presenter/wording";

/** Cards face up, side by side. */
export function CardRow(props: { cards: readonly string[]; words: Wording; size: CardSize }) {
  return (
    <ul class="card-row">
      {props.cards.map((card) => (
        <li key={card}>
          <CardFace edition={props.words.edition} card={card} size={props.size} />
        </li>
      ))}
    </ul>
  );
}

/** A card's small picture, with its name beside it. */
export function CardName({ card, words }: { card: string; words: Wording }) {
  return (
    <span class="card-name">
      <CardIcon edition={words.edition} card={card} />
      <span>{words.short(card)}</span>
    </span>
  );
}
