import { useState } from "preact/hooks";
import { Envelope } from "../../art";
import { gamePath } from "../../browser/router";
import { api } from "../../connection/api";
import { NoticeKind } from "../../gen/clueless/v1/event_pb";
import { TableCommand } from "../../gen/clueless/v1/view_pb";
import { eventsOf } from "../../presenter/game";
import { result } from "../../presenter/narration";
import { noticeSentence } from "../../presenter/notices";
import { cardsOf } from "../../presenter/wording";
import { Pending, useAnswer } from "../../widgets/answer";
import { Button } from "../../widgets/Button";
import { CardRow } from "../../widgets/Cards";
import { Link } from "../../widgets/Link";
import { lazy } from "../../widgets/lazy";
import { Scroller } from "../../widgets/Scroller";
import { useTable } from "../table/context";
import { NextRound } from "../table/league";
import { OfferButtons } from "../table/OfferButtons";
import { offers } from "../table/offers";
import { Review } from "./Review";
import { SealCheck } from "./SealCheck";
import "./ending.css";

const Coach = lazy(async () => (await import("../coach/Coach")).Coach);

const OF_A_REMATCH = [
  NoticeKind.REMATCH,
  NoticeKind.REMATCH_DECLINED,
  NoticeKind.REMATCH_WITHDRAWN,
];

/** Who won and what was in the envelope, whether the game was fair, and what to do next. */
export function Ending() {
  const { game, words } = useTable();
  const { code, view } = game;
  const review = useAnswer(() => api.getReview({ code }));
  const [coaching, setCoaching] = useState(false);
  const endedAt = eventsOf(game.updates, "ended")[0]?.update.seq ?? 0n;
  const ending = view.position?.ending;
  if (!ending) return null;
  const rematch = eventsOf(game.updates, "notice").findLast(
    ({ update, value }) => OF_A_REMATCH.includes(value.kind) && update.seq > endedAt,
  );
  return (
    <Scroller label="The result">
      <div class="ending">
        <div class="opened" aria-hidden="true">
          <Envelope open />
        </div>
        <h2>{result(ending, words)}</h2>
        <div class="reveal">
          <CardRow cards={cardsOf(ending.envelope)} words={words} size="medium" />
          <p class="story">It was {words.trio(ending.envelope)}.</p>
        </div>
        {game.table.league && <NextRound id={game.table.league} after={code} />}
        <div class="actions">
          <OfferButtons
            offers={offers(game, [TableCommand.REMATCH])}
            kind={game.table.league ? "plain" : "primary"}
          />
          <OfferButtons offers={offers(game, [TableCommand.DECLINE_REMATCH])} />
          {!review.problem && (
            <Button icon="hint" onClick={() => setCoaching(true)}>
              Ask the coach
            </Button>
          )}
          {!review.problem && (
            <Link to={`${gamePath(code)}/replay`} class="button">
              Watch the replay
            </Link>
          )}
        </div>
        {coaching && <Coach onClose={() => setCoaching(false)} />}
        {rematch && <p>{noticeSentence(rematch.value, words)}</p>}
        <SealCheck contradictions={review.value?.contradictions} />
        {review.value ? (
          <Review seats={review.value.seats} />
        ) : (
          <Pending problem={review.problem} />
        )}
      </div>
    </Scroller>
  );
}
