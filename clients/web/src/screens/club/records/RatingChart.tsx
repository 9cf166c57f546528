import type { RatingPoint } from "../../../gen/clueless/v1/record_pb";
import { dateText } from "../../../presenter/records";

const HEIGHT = 40;
const WIDTH = 100;
const GRID = 25;

/** The rating after each game. Games are evenly spaced, since many are played on one night. */
export function RatingChart({ points }: { points: RatingPoint[] }) {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || points.length < 2) return null;
  const values = points.map((point) => point.value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const bottom = Math.floor((least - 1) / GRID) * GRID;
  const top = Math.ceil((most + 1) / GRID) * GRID;
  const line = values
    .map((value, index) => {
      const x = (WIDTH * index) / (values.length - 1);
      const y = (HEIGHT * (top - value)) / (top - bottom);
      return `${x.toFixed(2)} ${y.toFixed(2)}`;
    })
    .join("L");
  const summary = `The rating went from ${first.value} to ${last.value} over the last ${points.length} games. Its lowest was ${least}, and its highest ${most}.`;
  return (
    <div class="rating-chart" role="img" aria-label={summary}>
      <div class="values">
        <span>{top}</span>
        <span>{bottom}</span>
      </div>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        <path class="area" d={`M${line}V${HEIGHT}H0z`} />
        <path class="curve" d={`M${line}`} />
      </svg>
      <div class="dates">
        <span>{dateText(first.atMs)}</span>
        <span>{dateText(last.atMs)}</span>
      </div>
    </div>
  );
}
