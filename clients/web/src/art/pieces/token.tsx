/** A suspect's counter, which is round and lettered, and a weapon's, which is square. */

import { type Card, CardKind, type Edition } from "../../gen/clueless/v1/edition_pb";
import { cardOf } from "../cards";
import { colourOf, inkOn } from "../colours";
import { byKeyword } from "../keywords";
import * as c from "../paints";
import { WEAPONS } from "../pictures/weapons";
import { box, disc, flat, Inked, line } from "../shapes";

/** It is as wide as the font size around it. */
export function TokenFace({ edition, card }: { edition: Edition; card: Card }) {
  const suspect = card.kind === CardKind.SUSPECT;
  const colour = suspect ? colourOf(edition, card.id) : c.CREAM;
  const picture = suspect ? undefined : byKeyword(WEAPONS, card);
  return (
    <svg class="art-token-face" viewBox="0 0 64 64" aria-hidden="true">
      <Inked width={2}>
        {suspect
          ? [
              disc(32, 32, 31, c.WHITE),
              flat(disc(32, 32, 26.5, colour)),
              line("M12 24a21.5 21.5 0 0 1 14-13", c.SHINE, 2.5),
            ]
          : box(1, 1, 62, 62, colour, 12)}
      </Inked>
      {picture ? (
        <Inked width={1.5}>{picture()}</Inked>
      ) : (
        <text
          x="32"
          y="32"
          dy="0.35em"
          font-size={card.symbol.length > 1 ? 27 : 34}
          fill={inkOn(colour)}
        >
          {card.symbol}
        </text>
      )}
    </svg>
  );
}

/** A token in a line of text. Set `--token-size` to change its size. */
export function Token({ edition, character }: { edition: Edition; character: string }) {
  const card = cardOf(edition, character);
  return card ? (
    <span class="art-token" role="img" aria-label={card.name}>
      <TokenFace edition={edition} card={card} />
    </span>
  ) : null;
}
