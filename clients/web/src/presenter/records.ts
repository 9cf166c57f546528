import type { Edition } from "../gen/clueless/v1/edition_pb";
import { Finish, type Score } from "../gen/clueless/v1/record_pb";
import { counted } from "./text";

const FINISHES: Record<Finish, string> = {
  [Finish.UNSPECIFIED]: "",
  [Finish.WON]: "won",
  [Finish.LOST]: "lost",
  [Finish.LEFT]: "left",
  [Finish.ABSENT]: "did not come",
};

export function finishName(finish: Finish): string {
  return FINISHES[finish] ?? "";
}

export function scoreText({ games, wins }: Pick<Score, "games" | "wins">): string {
  return `${counted(games, "game")}, ${counted(wins, "win")}`;
}

export function signed(change: number): string {
  return change < 0 ? `−${-change}` : `+${change}`;
}

export function dateText(ms: bigint): string {
  return new Date(Number(ms)).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/** A result outlasts its edition, which the server may no longer offer. */
export function editionTitle(editions: Edition[], id: string): string {
  return editions.find((each) => each.id === id)?.title ?? id;
}
