import { assert, expect, describe as group, test } from "vitest";
import { Movement, PlaceKind } from "../../gen/clueless/v1/edition_pb";
import { sampleEdition } from "../sample-edition";
import { freeCorner } from "./corner";
import { describe, placeNames } from "./describe";
import { bookcase, plant } from "./fittings";
import { furnish } from "./furnish";
import { layOut, middle, overlap, type Rect } from "./layout";
import { fitName, nameBand } from "./nameplates";
import { afterKey, inReadingOrder, nearest } from "./picking";
import { spotsOf, wayOut, waypoints } from "./standing";

const edition = sampleEdition();
const layout = layOut(edition);

function area(id: string, on = layout) {
  const found = on.areas.get(id);
  assert(found);
  return found;
}

const within = (a: Rect, b: Rect) =>
  a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;

const overlapping = (rects: Rect[]) =>
  rects.filter((a) => rects.some((b) => a !== b && overlap(a, b)));

test("the zoom button leaves a corner in which a token stands", () => {
  const frame = { width: layout.width / 2, height: layout.height / 2 };
  const at = (x: number) => ({ x, y: layout.height - 40, size: 36, place: "" });
  expect(freeCorner(layout, frame, [], [])).toBe("bottom-right");
  expect(freeCorner(layout, frame, [at(layout.width - 40)], [])).toBe("bottom-left");
  expect(freeCorner(layout, frame, [at(layout.width - 40), at(40)], [])).toBe("top-right");
  const roomy = { ...frame, height: frame.height + 80 };
  expect(freeCorner(layout, roomy, [at(layout.width - 40)], [])).toBe("bottom-right");
});

group("layout", () => {
  test("a room that is not a rectangle is furnished in its largest rectangle", () => {
    expect(area("attic").inner).toEqual({ x: 15, y: 15, width: 120, height: 120 });
  });

  test("a doorway lies in the wall and faces into its room", () => {
    expect(layout.doorways.slice(0, 2)).toMatchObject([
      { room: "attic", x: 135, y: 35, angle: 90 },
      { room: "barn", x: 215, y: 75, angle: -90 },
    ]);
  });

  test("cells stretch towards the container's shape, up to a limit", () => {
    expect(area("a", layOut(edition, 1.6)).inner).toMatchObject({ width: 48, height: 40 });
    expect(area("a", layOut(edition, 0.1)).inner).toMatchObject({ width: 40, height: 52 });
  });

  test("hallways are wider where tokens move by steps", () => {
    expect(area("a", layOut(sampleEdition(Movement.STEP))).inner.width).toBe(68);
  });

  test("furniture stays in the room, off the doorway and off other furniture", () => {
    const room = area("barn").inner;
    const doorway = { x: 196, y: 56, width: 38, height: 38 };
    const fittings = Array.from({ length: 30 }, (_, i) => (i % 2 ? plant : bookcase));
    const covered = furnish(room, fittings, [doorway]).map(({ covers }) => covers);
    expect(covered.length).toBeGreaterThan(4);
    expect(covered.filter((rect) => !within(rect, room))).toEqual([]);
    expect(overlapping([doorway, ...covered])).toEqual([]);
  });

  test("a name that does not fit gives way to the short one, and wide scripts count as wide", () => {
    expect(fitName("Billiard Room", "Billiard", 150, 14).text).toBe("Billiard Room");
    expect(fitName("Billiard Room", "Billiard", 100, 14).text).toBe("Billiard");
    expect(fitName("図書室と資料保管庫の間です", "図書室", 150, 14).text).toBe("図書室");
  });
});

group("tokens", () => {
  test.each([1, 2, 5, 12, 24])("%i in a room cover neither one another nor its name", (count) => {
    const tokens = Object.fromEntries(edition.cards.slice(0, count).map(({ id }) => [id, "barn"]));
    const rects = [...spotsOf(edition, layout, tokens, 0.5).values()].map(({ x, y, size }) => ({
      x: x - size / 2,
      y: y - size / 2,
      width: size,
      height: size,
    }));
    expect(rects).toHaveLength(count);
    expect(rects.filter((rect) => !within(rect, area("barn").inner))).toEqual([]);
    expect(overlapping([nameBand(area("barn"), 0.5), ...rects])).toEqual([]);
  });

  test("a walk follows the hallway", () => {
    expect(waypoints(layout, "attic", "crypt")).toEqual(
      [..."abcde"].map((id) => middle(area(id).inner)),
    );
  });

  test("a token's marks know which way its starting square is left", () => {
    const withStart = sampleEdition();
    const starts = withStart.board?.places.filter(({ id }) => ["a", "e"].includes(id)) ?? [];
    for (const place of starts) Object.assign(place, { kind: PlaceKind.START, exits: ["d"] });
    expect([..."aec"].map((id) => wayOut(layOut(withStart), id))).toEqual([
      "down",
      "up",
      undefined,
    ]);
  });

  test("a secret passage is not walked", () => {
    expect(waypoints(layout, "attic", "barn")).toEqual([]);
  });
});

group("picking", () => {
  const reach = inReadingOrder(["crypt", "d", "b", "attic"].map((id) => area(id)));

  test("a tap picks the nearest place in reach, unless all are far away", () => {
    const { x, y } = middle(area("c").inner);
    expect(nearest(reach, { x, y: y - 5 }, 22)?.place.id).toBe("b");
    expect(nearest(reach, { x, y: y + 5 }, 22)?.place.id).toBe("d");
    expect(nearest(reach, middle(area("barn").inner), 22)).toBeUndefined();
  });

  test("a tap in the arm of an L-shaped room picks the room", () => {
    expect(nearest(reach, { x: 35, y: 170 }, 0)?.place.id).toBe("attic");
  });

  test.each([
    ["b", "ArrowRight", "attic"],
    ["attic", "ArrowRight", "d"],
    ["d", "ArrowRight", "crypt"],
    ["crypt", "ArrowRight", "b"],
    ["b", "ArrowLeft", "crypt"],
    ["b", "ArrowDown", "d"],
    ["d", "ArrowUp", "b"],
    ["b", "ArrowUp", "b"],
    ["b", "Tab", undefined],
  ])("from %s, %s goes to %s", (from, key, to) => {
    expect(afterKey(reach, area(from), key)?.place.id).toBe(to);
  });
});

group("words", () => {
  test("places that share a name are told apart", () => {
    expect(placeNames(["barn", "a", "e"].map((id) => area(id).place))).toEqual([
      "Barn",
      "Hallway, row 1, column 4",
      "Hallway, row 4, column 5",
    ]);
  });

  test("the description says where everyone is, and where passages lead", () => {
    const tokens = { s0: "barn", s1: "attic", w12: "barn" };
    const labelOf = (seat: string) => (seat === "s1" ? "Host" : undefined);
    expect(describe(edition, { tokens, me: "s0", active: "s1", labelOf })).toEqual([
      "Attic: Host (playing now).",
      "Barn: Suspect 0 (you), Weapon 12.",
      "A secret passage joins Attic and Barn.",
    ]);
  });
});
