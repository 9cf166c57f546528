import { leaguePath } from "../../../browser/router";
import { guest } from "../../../connection/guest";
import { LeagueAction } from "../../../gen/clueless/v1/league_pb";
import { counted } from "../../../presenter/text";
import { Button } from "../../../widgets/Button";
import { Link } from "../../../widgets/Link";
import { goToGame, useLeague } from "./followed";

/** Waits, after a league's game, for the player's next one. */
export function NextRound({ id, after }: { id: string; after: string }) {
  const { league, change } = useLeague(id);
  if (!league) return null;
  const next = league.myGame === after ? "" : league.myGame;
  const me = guest.value?.id;
  const present = league.members.some((each) => each.present && each.person?.id === me);
  const line = league.standings.find((each) => each.person?.id === me);
  return (
    <section class="highlight next-round" aria-label="League">
      <p role="status">
        <strong>
          <bdi>{league.name}</bdi>
        </strong>
        <span class="help">
          {line && `You are number ${line.rank}, with ${counted(line.points, "point")}. `}
          {present && !next && "Stay here, and you will be taken to your next game."}
        </span>
      </p>
      <div class="actions">
        {next && (
          <Button kind="primary" onClick={() => goToGame(next)}>
            Go to your game
          </Button>
        )}
        {league.allowed.includes(LeagueAction.CHECK_IN) && (
          <Button onClick={() => change(LeagueAction.CHECK_IN)}>Check in</Button>
        )}
        <Link to={leaguePath(id)} class="button">
          See the standings
        </Link>
      </div>
    </section>
  );
}
