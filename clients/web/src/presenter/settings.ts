import { Assist, BotLevel } from "../gen/clueless/v1/table_pb";
import type { Game } from "./game";
import { capital, duration } from "./text";

export const LEVELS = [
  { value: BotLevel.EASY, label: "Easy" },
  { value: BotLevel.MEDIUM, label: "Medium" },
  { value: BotLevel.EXPERT, label: "Expert" },
];

export function levelName(level: BotLevel): string {
  return LEVELS.find((each) => each.value === level)?.label ?? "";
}

export const ASSISTS = [
  { value: Assist.MANUAL, label: "Manual", help: "It marks only your own and the face-up cards." },
  { value: Assist.SEEN, label: "Seen", help: "It marks every card that you see." },
  {
    value: Assist.RECORD,
    label: "Record",
    help: "It also writes down each pass and each showing. The deducing is yours.",
  },
  { value: Assist.FULL, label: "Full", help: "It deduces all it can, with odds and hints." },
];

export function clockName(seconds: number | undefined): string {
  if (seconds === undefined) return "Usual clock";
  return seconds ? `${duration(seconds)} a turn` : "No clock";
}

/** What the host chose, as short phrases. */
export function describeSettings({ table, view, edition, words }: Game): string[] {
  const chosen = table.settings;
  const assist = ASSISTS.find((each) => each.value === chosen?.assist);
  const deck = view.position?.deckInPlay ?? !chosen?.noDeck;
  return [
    chosen?.rated && "Rated",
    table.league !== "" && "League game",
    chosen?.private ? "Private" : "Public",
    clockName(view.position ? table.clockSeconds : chosen?.clockSeconds),
    assist && `Notepad: ${assist.label.toLowerCase()}`,
    chosen?.noSpectators && "No spectators",
    chosen?.teams && "Two teams",
    edition.deck.length > 0 && capital(`${deck ? "" : "no "}${words.deckCard}s`),
    ...edition.houseRules.map((phrase) => `House rule: ${phrase}`),
  ].filter((phrase) => typeof phrase === "string");
}
