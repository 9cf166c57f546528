import { stored } from "../browser/stored";
import { type Cards, cardsOf } from "./wording";

// This writes the plain text that `clueless solve` reads. Only the server interprets it.

const VERSIONS_KEPT = 50;

/** The notes of a game at a real table. The last version is current, and the rest are for undo. */
const saved = stored("table-notes", { versions: [] as { edition: string; text: string }[] });

export const tableNotes = {
  get current() {
    return saved.value.versions.at(-1) ?? { edition: "", text: "" };
  },
  get canUndo() {
    return saved.value.versions.slice(0, -1).some(({ text }) => text);
  },
  write(text: string, edition = saved.value.versions.at(-1)?.edition ?? "") {
    // The server numbers the lines, and ends them at any of these.
    const tidy = text.replace(/\r\n|[\r\u0085\u2028\u2029]/g, "\n").trimEnd();
    const versions = [...saved.value.versions, { edition, text: tidy }];
    saved.set({ versions: versions.slice(-VERSIONS_KEPT) });
  },
  undo() {
    const versions = saved.value.versions.slice(0, -1);
    saved.set({ versions: versions.slice(0, versions.findLastIndex(({ text }) => text) + 1) });
  },
};

/** Replaces the line with this number, or adds one if it is 0. An empty line is removed. */
export function withLine(text: string, number: number, line: string): string {
  const lines = text.split("\n");
  lines.splice(number ? number - 1 : lines.length, 1, ...(line ? [line] : []));
  return lines.join("\n");
}

export interface Deal {
  edition: string;
  me: string;
  others: string;
  hand: string[];
  faceUp: string[];
  sizes: string;
  everyoneShows: boolean;
}

export function headings(deal: Deal): string {
  const others = deal.others.trim().replace(/\s+and\s+/g, ", ");
  const names = others.split(others.includes(",") ? "," : /\s+/).map((name) => name.trim());
  return Object.entries({
    edition: deal.edition,
    players: [deal.me.trim(), ...names].filter(Boolean).join(", "),
    me: deal.me.trim(),
    hand: deal.hand.join(", "),
    "face up": deal.faceUp.join(", "),
    sizes: deal.sizes.trim(),
    showing: deal.everyoneShows ? "everyone" : "",
  })
    .filter(([, value]) => value)
    .map(([heading, value]) => `${heading}: ${value}`)
    .join("\n");
}

export function suggestionLine(
  asker: string,
  cards: Cards,
  showings: { player: string; card: string }[],
): string {
  const answers = showings.map(({ player, card }) => `${player} showed ${card}`.trim());
  return `${asker}: ${cardsOf(cards).join(", ")} - ${answers.join(", ") || "nobody"}`;
}

export function accusationLine(player: string, cards: Cards, right: boolean): string {
  return `${player} accuses ${cardsOf(cards).join(", ")} - ${right ? "right" : "wrong"}`;
}

export function factLine(holder: string, cards: string[], has: boolean): string {
  return `${holder} ${has ? "has" : "does not have"} ${cards.join(", ")}`;
}
