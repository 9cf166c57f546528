/** The board in words, for a screen reader. */

import type { Edition, Place } from "../../gen/clueless/v1/edition_pb";

/** Gives the name of a place, by its id, in place of the edition's own. */
export type LabelOf = (place: string) => string;

export interface Company {
  /** Each token's place, by card id. */
  tokens: Readonly<Record<string, string>>;
  /** The viewer's seat. */
  me?: string | undefined;
  /** The seat whose turn it is. */
  active?: string | undefined;
}

const capitalised = (text: string) => text.replace(/^./u, (first) => first.toUpperCase());

/** A name for each place. Squares that share a name are told apart by row and column. */
export function placeNames(places: Place[], labelOf?: LabelOf): string[] {
  const names = places.map(({ id, name }) => labelOf?.(id) ?? name);
  return names.map((name, index) => {
    const cell = places[index]?.cells[0];
    const shared = names.indexOf(name) !== names.lastIndexOf(name);
    return capitalised(shared && cell ? `${name}, row ${cell.y + 1}, column ${cell.x + 1}` : name);
  });
}

/** A sentence for each place that holds tokens, then one for each secret passage. */
export function describe(
  edition: Edition,
  { tokens, me, active }: Company,
  labelOf?: LabelOf,
): string[] {
  const places = edition.board?.places ?? [];
  const names = placeNames(places, labelOf);
  const whereabouts = places.flatMap((place, index) => {
    const here = edition.cards
      .filter((card) => tokens[card.id] === place.id)
      .map(({ id, name }) => {
        const notes = [id === me && "you", id === active && "playing now"].filter(Boolean);
        return notes.length ? `${name} (${notes.join(", ")})` : name;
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
