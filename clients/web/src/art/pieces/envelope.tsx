/** The envelope that holds the answer. */

import * as c from "../paints";
import { box, type Drawing, disc, flat, Inked, line, moved, shape, times, turned } from "../shapes";

const MANILA = "#e6c385";
const FOLD = "#cfa45f";

const seal = (x: number, y: number) =>
  moved(
    x,
    y,
    times(9, (i) => turned(i * 40, 0, 0, disc(0, -5, 2.6, c.RED))),
    flat(disc(0, 0, 6.2, c.RED), disc(0, 0, 5, c.WINE)),
    line("M-2-1.5c0-3 4.2-3 4.2-.4C2.2 0 0 0 0 1.4m0 1.9v.1", c.GOLD, 1.1),
  );

/** It is drawn on a canvas of 64 by 64. */
export const envelope = (open: boolean): Drawing => [
  open && shape("M5 22L32 3l27 19z", FOLD),
  box(5, 21, 54, 35, FOLD, 2),
  open &&
    [c.WINE, c.NAVY, c.GREEN].map((colour, i) =>
      turned(
        i * 17 - 17,
        32,
        56,
        box(23, 10, 18, 30, c.WHITE, 2),
        flat(box(25, 12, 14, 20, colour), shape("M32 15l3 4-3 4-3-4z", c.GOLD)),
      ),
    ),
  shape("M5 22l27 19 27-19v32q0 2-2 2H7q-2 0-2-2z", MANILA),
  line("M6 55l20-18M58 55L38 37", c.OAK, 0.8),
  !open && [shape("M6 21h52L32 43z", "#f0d49c"), seal(32, 41)],
];

/** Set `--envelope-size` to resize it. */
export function Envelope({ open = false }: { open?: boolean }) {
  return (
    <svg
      class="art-envelope"
      viewBox={open ? "0 0 64 60" : "0 8 64 60"}
      role="img"
      aria-label={open ? "The opened envelope" : "The sealed envelope"}
    >
      <Inked width={0.9}>{envelope(open)}</Inked>
    </svg>
  );
}
