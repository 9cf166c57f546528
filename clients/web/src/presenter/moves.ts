import type { Action } from "../gen/clueless/v1/action_pb";
import { capital, indefinite } from "./text";
import type { Wording } from "./wording";

/** Describes an action as advice. */
export function describe({ kind }: Action, words: Wording): string {
  switch (kind.case) {
    case "move":
      return `Move to ${words.place(kind.value)}`;
    case "roll":
      return "Roll the dice";
    case "suggest":
      return `${capital(words.suggest)}: ${words.asking(kind.value, "")}`;
    case "show":
      return `Show ${words.the(kind.value)}`;
    case "accuse":
      return `Accuse ${words.trio(kind.value)}`;
    case "endTurn":
      return "End your turn";
    case "draw":
      return `Draw ${indefinite(words.deckCard)}`;
    case "usePower":
      return "Use your power";
    case "pickSeat":
      return `Pick ${words.whoInFull(kind.value)}`;
    case "nameCard":
      return `Name ${words.the(kind.value)}`;
    case "look":
      return `Look at face-down card ${kind.value}`;
    case undefined:
      return "";
  }
}
