/**
 * The steps that need no thought, which a player may have the page take. The others learn nothing:
 * the choice stays in this browser, and neither the step nor its pause depends on any card.
 */

import type { Move } from "../connection/stream";
import { PlaceKind } from "../gen/clueless/v1/edition_pb";
import type { Game } from "./game";

/** It varies like a person's, and leaves time to begin an accusation. */
export const pauseMs = () => 1000 + 1500 * Math.random();

/** The only way off a starting square, or the end of a turn in a hallway. */
export function routineMove({ view, edition }: Pick<Game, "view" | "edition">): Move | undefined {
  const { legal, position } = view;
  // A card that was drawn may have told the player something to think about.
  const drawn = position?.turn?.drawn;
  if (!legal || legal.roll || legal.draw || legal.usePower || legal.suggest.length || drawn) {
    return undefined;
  }
  const here = edition.board?.places.find(({ id }) => id === position?.tokens[view.seat])?.kind;
  const [way, ...otherWays] = legal.move;
  if (here === PlaceKind.START && way && !otherWays.length) {
    return { kind: { case: "move", value: way } };
  }
  const inHallway = here === PlaceKind.HALLWAY || here === PlaceKind.DRAW_SPACE;
  return inHallway && legal.endTurn && !way ? { kind: { case: "endTurn", value: {} } } : undefined;
}

export function routineNotice(game: Game): string {
  const move = routineMove(game)?.kind?.case;
  const unless = game.view.legal?.accuse ? ", unless you accuse" : "";
  return move ? `${move === "move" ? "You move" : "Your turn ends"} in a moment${unless}.` : "";
}
