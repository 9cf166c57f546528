/** Dice, which tumble when they appear. */

import * as c from "../paints";
import { box, disc, flat, Inked } from "../shapes";

/** The pips of each face, as positions in a grid of three by three. */
const FACES = ["", "4", "26", "246", "0268", "02468", "023568"];

export function diceName(values: readonly number[]): string {
  const total = values.reduce((a, b) => a + b, 0);
  return values.length > 1 ? `Rolled ${values.join(" and ")}, making ${total}` : `Rolled ${total}`;
}

/** Give it a new `key` to make it tumble again. Set `--die-size` to resize it. */
export function Dice({ values }: { values: readonly number[] }) {
  return (
    <span class="art-dice" role="img" aria-label={diceName(values)}>
      {values.map((value, index) => (
        <svg key={index} viewBox="0 0 40 42" aria-hidden="true">
          <Inked width={1.4}>
            {box(1, 3, 38, 38, "#cdbb94", 8)}
            {box(1, 1, 38, 37, c.WHITE, 8)}
          </Inked>
          {flat(
            [...(FACES[value] ?? "")]
              .map(Number)
              .map((at) =>
                disc(
                  10.5 + (at % 3) * 9.5,
                  10 + Math.floor(at / 3) * 9.5,
                  value === 1 ? 5 : 3.5,
                  value === 1 ? c.RED : c.INK,
                ),
              ),
          )}
        </svg>
      ))}
    </span>
  );
}
