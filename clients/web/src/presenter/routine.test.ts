import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import type { LegalActionsSchema } from "../gen/clueless/v1/action_pb";
import { EditionSchema, PlaceKind } from "../gen/clueless/v1/edition_pb";
import { ViewSchema } from "../gen/clueless/v1/view_pb";
import { routineMove } from "./routine";

const edition = create(EditionSchema, {
  board: {
    places: [
      { id: "start", kind: PlaceKind.START },
      { id: "hallway", kind: PlaceKind.HALLWAY },
      { id: "study", kind: PlaceKind.ROOM },
    ],
  },
});

function taken(here: string, legal: MessageInitShape<typeof LegalActionsSchema>, drawn = false) {
  const position = { tokens: { plum: here }, turn: { drawn } };
  const view = create(ViewSchema, { seat: "plum", legal, position });
  return routineMove({ view, edition })?.kind?.case;
}

test("the only way off a start is taken, and a turn in a hallway is ended", () => {
  expect(taken("start", { move: ["hallway"], accuse: true, endTurn: true })).toBe("move");
  expect(taken("hallway", { accuse: true, endTurn: true })).toBe("endTurn");
});

test("a real choice is left to the player", () => {
  expect(taken("start", { move: ["hallway", "study"] })).toBeUndefined();
  expect(taken("study", { endTurn: true })).toBeUndefined();
  expect(taken("hallway", { endTurn: true }, true)).toBeUndefined();
  for (const more of [{ move: ["study"] }, { roll: true }, { draw: true }, { usePower: true }]) {
    expect(taken("hallway", { endTurn: true, ...more })).toBeUndefined();
  }
});
