import { clone } from "@bufbuild/protobuf";
import { type Edition, EditionSchema, PlaceKind } from "../gen/clueless/v1/edition_pb";
import type { Position } from "../gen/clueless/v1/position_pb";

const withoutDrawSpaces = new WeakMap<Edition, Edition>();

/** A game without its deck shows the draw spaces as the plain squares that they then are. */
export function asShown(edition: Edition, position: Position | undefined): Edition {
  if (!position || position.deckInPlay || !edition.deck.length) return edition;
  // The board is drawn again whenever its edition is another object.
  const shown = withoutDrawSpaces.get(edition) ?? clone(EditionSchema, edition);
  withoutDrawSpaces.set(edition, shown);
  for (const place of shown.board?.places ?? []) {
    if (place.kind !== PlaceKind.DRAW_SPACE) continue;
    place.kind = PlaceKind.HALLWAY;
    place.name = place.name.replace(edition.words?.drawSpace ?? "", "hallway");
  }
  return shown;
}
