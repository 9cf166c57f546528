import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { CardKind, EditionSchema, PlaceKind } from "../gen/clueless/v1/edition_pb";
import { PositionSchema } from "../gen/clueless/v1/position_pb";
import { asShown } from "./draw-spaces";
import { Wording } from "./wording";

const edition = (asking = "") =>
  create(EditionSchema, {
    words: { asking, drawSpace: "Sheldon space" },
    cards: [
      { id: "raj", name: "Raj", kind: CardKind.SUSPECT },
      { id: "comic", name: "Comic", kind: CardKind.WEAPON, phrase: "dog-ear $& {room}" },
      { id: "roof", name: "Roof", kind: CardKind.ROOM, phrase: "on the Roof" },
    ],
    board: { places: [{ id: "r1c1", name: "Sheldon space", kind: PlaceKind.DRAW_SPACE }] },
    deck: [{ text: "Roll again." }],
  });
const cards = { suspect: "raj", weapon: "comic", room: "roof" };

test("a suggestion is said in the edition's own way, and its phrases stay text", () => {
  const own = new Wording(edition("Did {suspect} {weapon} {room}?"));
  expect(own.asking(cards)).toBe("Did Raj dog-ear $& {room} on the Roof?");
  expect(new Wording(edition()).asking(cards)).toBe("Raj, with the Comic, on the Roof.");
});

test("a draw space is a plain square in a game without the deck", () => {
  const shown = (deckInPlay: boolean) =>
    asShown(edition(), create(PositionSchema, { deckInPlay })).board?.places[0];
  expect(shown(true)).toMatchObject({ kind: PlaceKind.DRAW_SPACE });
  expect(shown(false)).toMatchObject({ kind: PlaceKind.HALLWAY, name: "hallway" });
});
