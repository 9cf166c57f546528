import { leaguePath } from "../../browser/router";
import { type Game, myMember } from "../../presenter/game";
import { lazy } from "../../widgets/lazy";

export const NextRound = lazy(async () => (await import("../club")).NextRound);

/** A league's player goes back to the league. A spectator may have no right to see it. */
export function backFrom(game: Game) {
  const { league } = game.table;
  if (!league || !myMember(game)) return undefined;
  return { to: leaguePath(league), label: "Back to the league" };
}
