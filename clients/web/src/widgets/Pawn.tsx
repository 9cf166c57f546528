import { Token } from "../art";
import type { Edition } from "../gen/clueless/v1/edition_pb";

/** A character's token as a decoration. Whatever holds it names the character in words. */
export function Pawn({ edition, seat }: { edition: Edition; seat: string }) {
  return (
    <span class="pawn" aria-hidden="true">
      {seat ? <Token edition={edition} character={seat} /> : <span class="no-pawn">?</span>}
    </span>
  );
}
