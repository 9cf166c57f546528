import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { CardKind, EditionSchema } from "../gen/clueless/v1/edition_pb";
import type { EventSchema } from "../gen/clueless/v1/event_pb";
import { UpdateSchema } from "../gen/clueless/v1/view_pb";
import { narrate } from "./narration";
import { revealsAfter } from "./reveals";
import { suggestionsIn } from "./suggestions";
import { Wording } from "./wording";

const edition = create(EditionSchema, {
  cards: [
    { id: "plum", name: "Plum", kind: CardKind.SUSPECT },
    { id: "green", name: "Green", kind: CardKind.SUSPECT },
    { id: "rope", name: "Rope", kind: CardKind.WEAPON },
  ],
});
const cards = { suspect: "plum", weapon: "rope", room: "hall" };
const update = (atMs: bigint, ...kinds: MessageInitShape<typeof EventSchema>["kind"][]) =>
  create(UpdateSchema, { atMs, events: kinds.map((kind) => ({ kind })) });

const asked = update(
  10n,
  { case: "turnBegan", value: { seat: "plum", number: 4 } },
  { case: "suggested", value: { seat: "plum", cards } },
  { case: "passed", value: "white" },
);
const answered = update(
  20n,
  { case: "showed", value: { seat: "green", to: "plum", answers: cards } },
  { case: "seen", value: { seat: "plum", card: "rope", holder: "green" } },
);

test("a showing and its private part make one sentence", () => {
  expect(narrate(answered.events, new Wording(edition, [], "plum"))).toEqual([
    { text: "Green showed you a card: the Rope.", tone: "secret", about: "green" },
  ]);
});

test("an event or a notice from a newer server is passed over", () => {
  const { events } = update(1n, { case: undefined }, { case: "notice", value: { kind: 999 as 0 } });
  expect(narrate(events, new Wording(edition))).toEqual([]);
});

test("a card shown for a power does not answer the last suggestion", () => {
  const forPower = update(30n, { case: "showed", value: { seat: "white", to: "plum" } });
  expect(suggestionsIn([asked, answered, forPower])).toMatchObject([
    { turn: 4, seat: "plum", passed: ["white"], shower: "green", shown: "rope" },
  ]);
});

test("a card is revealed to the seat that was shown it, until it has been seen", () => {
  const reveals = (seenMs: number, seat: string) =>
    revealsAfter(seenMs, [asked, answered], new Wording(edition, [], seat));
  expect(reveals(10, "plum")).toMatchObject([{ title: "Green shows you the Rope" }]);
  expect(reveals(20, "plum")).toEqual([]);
  expect(reveals(0, "green")).toEqual([]);
});
