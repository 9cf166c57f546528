import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Deal } from "../gen/clueless/v1/position_pb";
import type { Update } from "../gen/clueless/v1/view_pb";
import { eventsOf } from "./game";
import { cardsOf } from "./wording";

/** The hash of a deal in hexadecimal. clueless/rules/seal.py defines the format. */
export function sealOf(deal: Deal): string {
  const lines = [
    ["clueless-seal-1"],
    ["salt", bytesToHex(deal.salt)],
    ["envelope", ...cardsOf(deal.envelope)],
    ...deal.hands.map((hand) => ["hand", hand.seat, ...hand.cards]),
    ["face-up", ...deal.faceUp],
    ["face-down", ...deal.faceDown],
  ];
  return bytesToHex(sha256(utf8ToBytes(lines.map((words) => `${words.join(" ")}\n`).join(""))));
}

/** Whether the revealed deal is the one that was sealed, and has the envelope that was announced. */
export function sealHolds(deal: Deal, updates: readonly Update[]): boolean {
  const [dealt] = eventsOf(updates, "dealt");
  const [ended] = eventsOf(updates, "ended");
  const announced = cardsOf(ended?.value.envelope).join() === cardsOf(deal.envelope).join();
  return !!dealt && announced && bytesToHex(dealt.value.seal) === sealOf(deal);
}
