/** The board in words, for a screen reader. */

import { CardKind, type Edition, type Place } from "../../gen/clueless/v1/edition_pb";

export interface Company {
  /** Each token's place, by card id. */
  tokens: Readonly<Record<string, string>>;
  /** The viewer's seat. */
  me?: string | undefined;
  /** The seat whose turn it is. */
  active?: string | undefined;
  /** What to call a seat, such as "Ada (Plum)". Where it gives nothing, the card's name is used. */
  labelOf?: ((character: string) => string | undefined) | undefined;
}

const capitalised = (text: string) => text.replace(/^./u, (first) => first.toUpperCase());

/** A name for each place. Squares that share a name are told apart by row and column. */
export function placeNames(places: Place[]): string[] {
  return places.map(({ name, cells: [cell] }) => {
    const shared = places.filter((other) => other.name === name).length > 1;
    return capitalised(shared && cell ? `${name}, row ${cell.y + 1}, column ${cell.x + 1}` : name);
  });
}

/** A sentence for each place that holds tokens, then one for each secret passage. */
export function describe(edition: Edition, { tokens, me, active, labelOf }: Company): string[] {
  const places = edition.board?.places ?? [];
  const names = placeNames(places);
  const whereabouts = places.flatMap((place, index) => {
    const here = edition.cards
      .filter((card) => tokens[card.id] === place.id)
      .map(({ id, name, kind }) => {
        const notes = [id === me && "you", id === active && "playing now"].filter(Boolean);
        const label = (kind === CardKind.SUSPECT && labelOf?.(id)) || name;
        return notes.length ? `${label} (${notes.join(", ")})` : label;
      });
    return here.length ? `${names[index]}: ${here.join(", ")}.` : [];
  });
  const passages = places.flatMap((room, index) =>
    places
      .slice(index)
      .filter((end) => room.passages.includes(end.id))
      .map((end) => `A secret passage joins ${room.name} and ${end.name}.`),
  );
  return [...whereabouts, ...passages];
}
