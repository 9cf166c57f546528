/** Playing cards: their faces, their backs, and their pictures alone. */

import { type Card, CardKind, type Edition } from "../../gen/clueless/v1/edition_pb";
import { cardOf } from "../cards";
import * as c from "../paints";
import { Picture } from "../pictures/picture";
import { disc, flat, Inked, line, scaled, shape, times, turned } from "../shapes";
import { lens } from "./logo";

export type CardSize = "small" | "medium" | "large";

interface Props {
  edition: Edition;
  /** The card, or its id. */
  card: string | Card;
}

/** Each kind has a suit, as in a pack of cards: a bust, a dagger and a house. */
function kindOf(edition: Edition, card: Card) {
  if (card.kind === CardKind.SUSPECT) {
    return {
      style: "suspect",
      word: "suspect",
      suit: "M6 .5a2.8 2.8 0 1 0 .01 0zM1 12c0-7 10-7 10 0z",
    };
  }
  if (card.kind === CardKind.WEAPON) {
    return {
      style: "weapon",
      word: edition.words?.weapon || "weapon",
      suit: "M6 0l1.7 2.5V7H10v1.6H7V12H5V8.6H2V7h2.3V2.5z",
    };
  }
  return { style: "room", word: "room", suit: "M6 .5L12 6h-1.5v5.5h-3V8h-3v3.5h-3V6H0z" };
}

export function CardFace({ edition, card: wanted, size = "medium" }: Props & { size?: CardSize }) {
  const card = cardOf(edition, wanted);
  if (!card) return <CardBack size={size} />;
  const { style, word, suit } = kindOf(edition, card);
  const name = size === "small" ? card.shortName || card.name : card.name;
  const long = size === "small" ? /[^\s-]{10}/.test(name) : name.length > 22;
  return (
    <span
      class={`art-card art-${size} art-${style}`}
      role="img"
      aria-label={`${card.name}, ${word}`}
      data-card={card.id}
    >
      <span class="art-card-kind">
        <svg viewBox="0 0 12 12" aria-hidden="true">
          <path d={suit} />
        </svg>
        {size !== "small" && <bdi>{word}</bdi>}
      </span>
      <Picture edition={edition} card={card} />
      <span class={long ? "art-card-name art-long" : "art-card-name"} dir="auto">
        {name}
      </span>
    </span>
  );
}

export function CardBack({ size = "medium" }: { size?: CardSize }) {
  return (
    <span class={`art-card art-card-back art-${size}`} role="img" aria-label="A face-down card">
      <svg viewBox="0 0 64 92" aria-hidden="true">
        {flat(times(24, (i) => turned(i * 15, 32, 46, shape("M32 46l-4-60h8z", "#ffffff12"))))}
        {line("M9 3h46q0 6 6 6v74q-6 0-6 6H9q0-6-6-6V9q6 0 6-6z", c.BRASS, 1)}
        {flat(
          shape("M32 9l3 5-3 5-3-5zM32 73l3 5-3 5-3-5z", c.BRASS),
          disc(32, 46, 22, c.BRASS),
          disc(32, 46, 21, "#12302f"),
        )}
        <Inked>{scaled(15, 29, 0.52, lens())}</Inked>
      </svg>
    </span>
  );
}

/** It stands beside the card's name, so a screen reader skips it. Set `--icon-size` to resize it. */
export function CardIcon({ edition, card: wanted }: Props) {
  const card = cardOf(edition, wanted);
  return card ? (
    <span class={`art-icon art-${kindOf(edition, card).style}`}>
      <Picture edition={edition} card={card} />
    </span>
  ) : null;
}
