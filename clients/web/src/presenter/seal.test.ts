import { create } from "@bufbuild/protobuf";
import { hexToBytes } from "@noble/hashes/utils.js";
import { expect, test } from "vitest";
import { DealSchema } from "../gen/clueless/v1/position_pb";
import { UpdateSchema } from "../gen/clueless/v1/view_pb";
import { sealHolds } from "./seal";

const envelope = { suspect: "plum", weapon: "rope", room: "hall" };
const deal = create(DealSchema, {
  salt: new Uint8Array([1, 171]),
  envelope,
  hands: [
    { seat: "green", cards: ["knife", "study"] },
    { seat: "white", cards: ["lounge"] },
  ],
  faceDown: ["white"],
});
// clueless.rules.seal gives this for the deal above.
const seal = hexToBytes("0d5b69635c2ee756f1004d3fc2eba0c6fc3edb623ee9455da4cfde2df1fa6a79");

function game(announced: typeof envelope) {
  const events = [
    { kind: { case: "dealt", value: { seal } } as const },
    { kind: { case: "ended", value: { envelope: announced } } as const },
  ];
  return [create(UpdateSchema, { events })];
}

test("the deal that the server sealed holds", () => {
  expect(sealHolds(deal, game(envelope))).toBe(true);
});

test("another deal does not", () => {
  expect(sealHolds({ ...deal, faceDown: ["green"] }, game(envelope))).toBe(false);
});

test("nor does the sealed deal, if another envelope was announced", () => {
  expect(sealHolds(deal, game({ ...envelope, room: "study" }))).toBe(false);
});
