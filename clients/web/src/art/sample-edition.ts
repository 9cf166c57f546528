/** An edition for the art's tests. */

import { create } from "@bufbuild/protobuf";
import { CardKind, EditionSchema, Movement, PlaceKind } from "../gen/clueless/v1/edition_pb";

/**
 * An L-shaped Attic (A) and a Barn (B), joined by a corridor and a secret passage, and a Crypt (C).
 *
 *     A A A . . B B B
 *     A A A # . B B B
 *     A A A # . B B B
 *     A # # # . C C C
 *     # # # # # C C C
 *     # # # # # C C C
 */
export function sampleEdition(movement = Movement.DICE) {
  const block = (left: number, top: number) =>
    Array.from({ length: 9 }, (_, i) => ({ x: left + (i % 3), y: top + Math.floor(i / 3) }));
  const square = (id: string, x: number, y: number, exits: string[]) => ({
    id,
    name: "hallway",
    kind: PlaceKind.HALLWAY,
    cells: [{ x, y }],
    exits,
  });
  const kind = PlaceKind.ROOM;
  return create(EditionSchema, {
    mechanisms: { movement },
    cards: Array.from({ length: 24 }, (_, i) =>
      i < 12
        ? { id: `s${i}`, name: `Suspect ${i}`, kind: CardKind.SUSPECT }
        : { id: `w${i}`, name: `Weapon ${i}`, kind: CardKind.WEAPON },
    ),
    board: {
      width: 8,
      height: 6,
      places: [
        {
          id: "attic",
          name: "Attic",
          kind,
          cells: [{ x: 0, y: 3 }, ...block(0, 0)],
          exits: ["a"],
          passages: ["barn"],
        },
        { id: "barn", name: "Barn", kind, cells: block(5, 0), exits: ["c"], passages: ["attic"] },
        { id: "crypt", name: "Crypt", kind, cells: block(5, 3), exits: ["e"] },
        square("a", 3, 0, ["attic", "b"]),
        square("b", 4, 0, ["a", "c"]),
        square("c", 4, 1, ["barn", "b", "d"]),
        square("d", 4, 2, ["c", "e"]),
        square("e", 4, 3, ["crypt", "d"]),
      ],
      doors: [
        { room: "attic", inside: { x: 2, y: 0 }, outside: { x: 3, y: 0 } },
        { room: "barn", inside: { x: 5, y: 1 }, outside: { x: 4, y: 1 } },
        { room: "crypt", inside: { x: 5, y: 3 }, outside: { x: 4, y: 3 } },
      ],
    },
  });
}
