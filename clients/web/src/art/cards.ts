/** Finds cards in an edition. */

import type { Card, Edition } from "../gen/clueless/v1/edition_pb";

/** The card with an id. A card is returned as it is, so that components take either. */
export const cardOf = (edition: Edition, card: string | Card): Card | undefined =>
  typeof card === "string" ? edition.cards.find(({ id }) => id === card) : card;
