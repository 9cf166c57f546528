import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { gamePath, leagueReplayPath } from "../../../browser/router";
import { records } from "../../../connection/club";
import type { Edition } from "../../../gen/clueless/v1/edition_pb";
import { Finish, type GameResult } from "../../../gen/clueless/v1/record_pb";
import { dateText, editionTitle, finishName, signed } from "../../../presenter/records";
import { capital, counted } from "../../../presenter/text";
import { Pending, useAnswer } from "../../../widgets/answer";
import { Button } from "../../../widgets/Button";
import { Link } from "../../../widgets/Link";
import { PersonLink } from "../PersonLink";

const PAGE_SIZE = 10;
const PAGES_AT_ONCE = 5;

interface Shown {
  results: GameResult[];
  pageToken: string;
}

/** A page is empty if all of its games are private, so this reads on past a few such pages. */
async function withMore(player: string, shown: Shown): Promise<Shown> {
  let { pageToken } = shown;
  for (let pages = 1; ; pages++) {
    const page = await records.getHistory({ player, pageSize: PAGE_SIZE, pageToken });
    pageToken = page.nextPageToken;
    if (page.results.length || !pageToken || pages === PAGES_AT_ONCE) {
      return { results: [...shown.results, ...page.results], pageToken };
    }
  }
}

export function History({ player, editions }: { player: string; editions: Edition[] }) {
  const first = useAnswer(() => withMore(player, { results: [], pageToken: "" }));
  const [longer, setLonger] = useState<Shown>();
  const shown = longer ?? first.value;
  return (
    <section class="panel history">
      <h2>History</h2>
      {!shown && <Pending problem={first.problem} />}
      {shown?.results.length === 0 && !shown.pageToken && <p class="pending">No games to show.</p>}
      <ul class="rows">
        {shown?.results.map((result) => (
          <Row key={`${result.code} ${result.createdMs}`} {...{ result, player, editions }} />
        ))}
      </ul>
      {shown?.pageToken && (
        <Button kind="quiet" onClick={() => withMore(player, shown).then(setLonger)}>
          Show more
        </Button>
      )}
    </section>
  );
}

/** A league keeps its games' replays after the games themselves have expired. */
function replayPath({ code, replayable, league, turns, calledOff }: GameResult): string {
  if (replayable) return `${gamePath(code)}/replay`;
  return league && turns && !calledOff ? leagueReplayPath(league, code) : "";
}

function Row({
  result,
  player,
  editions,
}: {
  result: GameResult;
  player: string;
  editions: Edition[];
}) {
  const { placings, bots, ratingChange } = result;
  const finish = placings.find((each) => each.person?.id === player)?.finish ?? Finish.UNSPECIFIED;
  const others = placings.filter((each) => each.person?.id !== player);
  const badges = [result.rated && "rated", result.league && "league", result.private && "private"];
  const outcome = result.calledOff ? "Called off" : capital(finishName(finish));
  const replay = replayPath(result);
  return (
    <li>
      <div>
        {finish === Finish.WON ? <mark>{outcome}</mark> : <strong>{outcome}</strong>}{" "}
        {ratingChange !== undefined && (
          <strong class={ratingChange < 0 ? "loss" : "gain"}>
            <span class="unseen">rating </span>
            {signed(ratingChange)}{" "}
          </strong>
        )}
        {badges.filter(Boolean).map((badge) => (
          <span key={badge} class="badge">
            {badge}
          </span>
        ))}
        <p class="company">
          {others.length + bots > 0 && "With "}
          {others.map(({ person, finish }, index) => (
            <Fragment key={`${index} ${person?.id}`}>
              {index > 0 && ", "}
              <PersonLink person={person} />
              {finish === Finish.WON && " (won)"}
            </Fragment>
          ))}
          {bots > 0 && `${others.length ? " and " : ""}${counted(bots, "bot")}`}
        </p>
        <span class="help">
          {editionTitle(editions, result.edition)} · {dateText(result.endedMs)} ·{" "}
          {counted(result.turns, "turn")}
        </span>
      </div>
      {replay && (
        <Link to={replay} class="button" label={`Replay ${result.code}`}>
          Replay
        </Link>
      )}
    </li>
  );
}
