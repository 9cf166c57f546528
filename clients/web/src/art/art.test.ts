import { assert, expect, test } from "vitest";
import { colourOf, inkOn } from "./colours";
import { byKeyword } from "./keywords";
import { ROOMS } from "./pictures/rooms";
import { SUSPECTS } from "./pictures/suspects";
import { WEAPONS } from "./pictures/weapons";
import { diceName } from "./pieces/dice";
import { sampleEdition } from "./sample-edition";

test.each<[Record<string, unknown>, string]>([
  [SUSPECTS, "scarlet mustard white green peacock plum leonard penny howard raj bernadette amy"],
  [
    WEAPONS,
    "knife candlestick revolver rope pipe wrench comic shelbot equation drive cushion toothbrush",
  ],
  [ROOMS, "study hall lounge library billiard dining conservatory ballroom kitchen"],
  [ROOMS, "laundry stairwell bathroom kitchen leonards sheldons pennys living roof"],
])("each built-in card has a picture of its own (%#)", (pictures, list) => {
  const ids = list.split(" ");
  const found = new Set(ids.map((id) => byKeyword(pictures, { id, name: "" })));
  expect(found).not.toContain(undefined);
  expect(found.size).toBe(ids.length);
});

test.each([
  ["garden", "Old Library", "green"],
  ["r1", "Garden Library", "books"],
  ["r1", "The Captain's GREENHOUSE", "green"],
  ["r1", "Gardener's Hut", undefined],
  ["constructor", "図書室", undefined],
])("the card %s, named %s, gets the art %s", (id, name, art) => {
  expect(byKeyword({ "garden greenhouse": "green", library: "books" }, { id, name })).toBe(art);
});

test("twelve suspects without colours all get different ones", () => {
  const edition = sampleEdition();
  expect(new Set(edition.cards.slice(0, 12).map(({ id }) => colourOf(edition, id))).size).toBe(12);
});

test("an edition's colour is used only if it is a colour", () => {
  const edition = sampleEdition();
  const [card] = edition.cards;
  assert(card);
  card.colour = "#123abc";
  expect(colourOf(edition, card.id)).toBe("#123abc");
  card.colour = "url(#123abc)";
  expect(colourOf(edition, card.id)).toMatch(/^#[0-9a-f]{6}$/);
});

test.each([
  ["#e8e6e3", "#000000"],
  ["#f0483e", "#000000"],
  ["#767676", "#000000"],
  ["#747474", "#ffffff"],
  ["#0000ff", "#ffffff"],
])("a letter on %s is %s", (colour, ink) => {
  expect(inkOn(colour)).toBe(ink);
});

test("dice are named by their faces and their total", () => {
  expect(diceName([3, 4])).toBe("Rolled 3 and 4, making 7");
  expect(diceName([5])).toBe("Rolled 5");
});
