/** The cellar, which nobody enters: steps go down to the envelope, behind a rail. */

import * as c from "../paints";
import { envelope } from "../pieces/envelope";
import { box, disc, flat, Inked, line, mirrored, moved, oval, scaled, times } from "../shapes";
import { inset, middle, type Rect } from "./layout";

const STEPS = ["#7d7a72", "#66655f", "#51524f", "#3d403f", "#2a2f30"];

const barrel = (x: number, y: number) =>
  moved(x, y, disc(0, 0, 9, c.WALNUT), disc(0, 0, 6.6, c.OAK), line("M-6-2H6M-6 2H6", c.WALNUT));

export function Cellar({ rect }: { rect: Rect }) {
  const { x, y } = middle(rect);
  const size = Math.min(rect.width / 140, rect.height / 116);
  const rail = inset(rect, 4);
  return (
    <g>
      <Inked width={0.9}>
        {STEPS.map((colour, index) => {
          const step = inset(rect, index * 7 * size);
          return box(step.x, step.y, step.width, step.height, colour, 0);
        })}
        {scaled(
          x,
          y,
          size,
          flat(times(4, (i) => oval(0, 0, 40 - 5 * i, 29 - 4 * i, "#ffdf9a16"))),
          mirrored(0, barrel(-52, -40), barrel(-52, 40)),
          scaled(-27.2, -32.7, 0.85, envelope(false)),
        )}
      </Inked>
      <rect {...rail} fill="none" stroke={c.INK} stroke-width={7} />
      <rect {...rail} fill="none" stroke={c.BRASS} stroke-width={3.5} />
      <Inked>
        {[rail.x, x, rail.x + rail.width].map((across) =>
          [rail.y, rail.y + rail.height].map((down) => disc(across, down, 6, c.GOLD)),
        )}
      </Inked>
    </g>
  );
}
