/** The game's mark, a keyhole under a magnifying glass, beside its name. */

import * as c from "../paints";
import { type Drawing, disc, flat, Inked, line, rod, shape } from "../shapes";

/** It is drawn on a canvas of 64 by 64. */
export const lens = (): Drawing => [
  rod("M42 42l5 5", c.BRASS, 5),
  rod("M48 48l9 9", c.RED, 8),
  disc(26, 26, 23, c.BRASS),
  disc(26, 26, 18, c.CREAM),
  flat(shape("M23 26.5a6.5 6.5 0 1 1 6 0L32 38H20z", c.INK)),
  line("M12.5 23a14 14 0 0 1 6-9", c.WHITE, 2.4),
];

/** It follows the font size around it. */
export function Logo() {
  return (
    <span class="art-logo">
      <svg viewBox="0 0 64 64" aria-hidden="true">
        <Inked width={1.6}>{lens()}</Inked>
      </svg>
      <span>Clue-Less</span>
    </span>
  );
}
