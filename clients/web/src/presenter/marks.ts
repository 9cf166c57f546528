import { BoxVerdict, type NotepadSheet } from "../gen/clueless/v1/analysis_pb";
import type { Wording } from "./wording";

export const ENVELOPE = "envelope";
export const FACE_DOWN = "face-down";
const FACE_UP = "face-up";
const PILES = new Map([
  [ENVELOPE, "Envelope"],
  [FACE_DOWN, "Face down"],
]);

// The terminal client uses the same signs, so teammates can read each other's marks.
export const HAS = "✓";
export const LACKS = "×";
const CYCLE = ["", LACKS, HAS, "?"];

export function nextMark(symbol: string): string {
  return CYCLE[CYCLE.indexOf(symbol) + 1] ?? "";
}

/** An open box is never shown as 0% or 100%, which would look certain. */
export function percent(probability: number | undefined): string {
  if (probability === undefined) return "";
  return `${Math.min(99, Math.max(1, Math.round(probability * 100)))}%`;
}

export function holderName(holder: string, words: Wording): string {
  return PILES.get(holder) ?? (holder === words.seat ? "You" : words.short(holder));
}

/** Names a column at a table whose holders are people's names, and not characters. */
export function playerName(holder: string, viewer: string): string {
  return PILES.get(holder) ?? (holder === viewer ? "You" : holder);
}

/** Names whoever plays a seat, for the head of its column. Under "You" goes the character. */
export function whoPlays(seat: string, words: Wording): string {
  if (seat === words.seat) return words.short(seat);
  const isBot = words.members.some((each) => each.character === seat && each.bot);
  return isBot ? "bot" : words.players(seat);
}

export interface Remark {
  text: string;
  standing: "answer" | "ruled-out" | "open";
}

/** Says in a word or two what the sheet, or else the player's own marks, have about a card. */
export function remarkOn(
  card: string,
  sheet: NotepadSheet | undefined,
  markAt: (card: string, holder: string) => string,
  words: Wording,
): Remark {
  const row = sheet?.rows.find((each) => each.card === card);
  if (!sheet || !row) return { text: "", standing: "open" };
  const ruledOut = (text: string): Remark => ({ text, standing: "ruled-out" });
  const envelope = row.boxes[sheet.holders.indexOf(ENVELOPE)];
  if (row.holder === ENVELOPE) return { text: "★ the answer", standing: "answer" };
  if (row.holder === FACE_UP) return ruledOut("face up");
  if (row.holder === FACE_DOWN) return ruledOut("face down");
  if (row.holder) {
    return ruledOut(row.holder === words.seat ? "yours" : `${words.short(row.holder)} has it`);
  }
  if (envelope?.verdict === BoxVerdict.NO) return ruledOut("ruled out");

  const own = markAt(card, ENVELOPE);
  const ticked = sheet.holders.find((each) => each !== ENVELOPE && markAt(card, each) === HAS);
  if (ticked) return ruledOut(`✎ ${holderName(ticked, words)}`);
  if ([LACKS, "x", "X"].includes(own)) return ruledOut("✎ ruled out");
  const text = [percent(envelope?.probability), own && `✎ ${own}`].filter(Boolean).join(" ");
  return { text, standing: "open" };
}
