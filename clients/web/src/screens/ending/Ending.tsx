import { Envelope } from "../../art";
import { gamePath } from "../../browser/router";
import { api } from "../../connection/api";
import { TableCommand } from "../../gen/clueless/v1/view_pb";
import { result } from "../../presenter/narration";
import { cardsOf } from "../../presenter/wording";
import { Pending, useAnswer } from "../../widgets/answer";
import { CardRow } from "../../widgets/Cards";
import { Link } from "../../widgets/Link";
import { Scroller } from "../../widgets/Scroller";
import { useTable } from "../table/context";
import { OfferButtons } from "../table/OfferButtons";
import { offers } from "../table/offers";
import { Review } from "./Review";
import { SealCheck } from "./SealCheck";
import "./ending.css";

/** Who won and what was in the envelope, whether the game was fair, and what to do next. */
export function Ending() {
  const { game, words } = useTable();
  const { code, table, view } = game;
  const review = useAnswer(() => api.getReview({ code }));
  const ending = view.position?.ending;
  if (!ending) return null;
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
        <div class="actions">
          <OfferButtons offers={offers(game, [TableCommand.REMATCH])} kind="primary" />
          {!review.problem && (
            <Link to={`${gamePath(code)}/replay`} class="button">
              Watch the replay
            </Link>
          )}
          <Link to="/" class="button">
            Home
          </Link>
        </div>
        {table.rematch && <p role="status">A rematch has been asked for.</p>}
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
