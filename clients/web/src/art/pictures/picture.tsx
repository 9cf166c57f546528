/** Chooses and frames the picture of a card. */

import { type Card, CardKind, type Edition } from "../../gen/clueless/v1/edition_pb";
import { colourOf } from "../colours";
import { byKeyword } from "../keywords";
import { BRASS, CREAM } from "../paints";
import { box, type Drawing, disc, flat, Inked, shape, times, turned } from "../shapes";
import { doorway, EDITION_ROOMS, ROOMS } from "./rooms";
import { SUSPECTS, stranger } from "./suspects";
import { evidence, WEAPONS } from "./weapons";

const rays = (colour: string) =>
  flat(
    box(-9, -20, 82, 104, colour, 0),
    times(12, (i) => turned(i * 30, 32, 32, shape("M32 32l-8-60h16z", "#ffffff30"))),
  );

function drawingOf(edition: Edition, card: Card): Drawing {
  const index = edition.cards.indexOf(card);
  if (card.kind === CardKind.SUSPECT) {
    const colour = colourOf(edition, card.id);
    // A surname says little about a person, so only the id chooses a portrait.
    const portrait =
      byKeyword(SUSPECTS, { id: card.id, name: "" })?.(colour) ?? stranger(colour, index);
    return [
      rays(colour),
      flat(
        box(0, 0, 64, 64, "#2a211c40", 0),
        disc(32, 32, 28, BRASS),
        disc(32, 32, 27, CREAM),
        disc(32, 32, 27, `${colour}40`),
      ),
      portrait,
    ];
  }
  if (card.kind === CardKind.WEAPON) {
    return [rays("#e9d5a4"), byKeyword(WEAPONS, card)?.() ?? evidence(index)];
  }
  return (
    (EDITION_ROOMS[`${edition.id}/${card.id}`] ?? byKeyword(ROOMS, card))?.() ?? doorway(index)
  );
}

/** The picture alone. It fills its box, and is hidden from screen readers. */
export function Picture({ edition, card }: { edition: Edition; card: Card }) {
  return (
    <svg
      class="art-picture"
      viewBox="0 0 64 64"
      preserveAspectRatio="xMidYMax slice"
      aria-hidden="true"
    >
      <Inked>{drawingOf(edition, card)}</Inked>
    </svg>
  );
}
