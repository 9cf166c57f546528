import type { ReviewedSeat } from "../../gen/clueless/v1/analysis_pb";
import { counted } from "../../presenter/text";
import { CardName } from "../../widgets/Cards";
import { Pawn } from "../../widgets/Pawn";
import { useTable } from "../table/context";

/** Every hand, and how close each seat could have come to the answer. */
export function Review({ seats }: { seats: ReviewedSeat[] }) {
  const { game, words } = useTable();
  const most = Math.max(2, ...seats.map((seat) => seat.candidates[0] ?? 0));
  return (
    <section class="review">
      <h3>Who could have known</h3>
      <p class="help">
        Each chart counts the answers that a player could not rule out, turn by turn.
      </p>
      <ul>
        {seats.map(({ seat, hand, candidates, exact, sureOn }) => (
          <li key={seat} class="panel">
            <h4>
              <Pawn edition={game.edition} seat={seat} />
              {words.whoInFull(seat)}
            </h4>
            <Chart counts={candidates} most={most} />
            <p class="help">
              From {counted(candidates[0] ?? 0, "answer")} to {exact ? "" : "at most "}
              {candidates.at(-1)}.{" "}
              {sureOn === undefined ? (
                "Never certain."
              ) : (
                <mark>Could be sure on turn {sureOn}.</mark>
              )}
            </p>
            <div class="card-names">
              {hand.map((card) => (
                <CardName key={card} card={card} words={words} />
              ))}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The scale is logarithmic, because each clue divides the count rather than subtracting from it. */
function Chart({ counts, most }: { counts: number[]; most: number }) {
  const height = (count: number) => 39 - (37 * Math.log(Math.max(1, count))) / Math.log(most);
  const steps = counts.map((count) => `V${height(count).toFixed(1)}h1`).join("");
  return (
    <svg
      class="chart"
      viewBox={`0 0 ${counts.length} 40`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={`M0 40${steps}V40z`} />
    </svg>
  );
}
