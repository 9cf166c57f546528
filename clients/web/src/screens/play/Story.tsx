import { useState } from "preact/hooks";
import type { Edition } from "../../gen/clueless/v1/edition_pb";
import { type Line, narrate } from "../../presenter/narration";
import { Button } from "../../widgets/Button";
import { Pawn } from "../../widgets/Pawn";
import { Scroller } from "../../widgets/Scroller";
import { useTable } from "../table/context";
import "./history.css";

// A game can have thousands of updates, and all that are shown are drawn again at each move.
const PAGE = 80;

/** Everything that has happened, in sentences. */
export function Story() {
  const { game, words } = useTable();
  const [shown, setShown] = useState(PAGE);
  return (
    <Scroller label="The story so far" followEnd>
      {game.updates.length > shown && (
        <Button kind="quiet" onClick={() => setShown(shown * 2)}>
          Show earlier turns
        </Button>
      )}
      {game.updates.slice(-shown).map(({ seq, events }) => (
        <Lines key={String(seq)} lines={narrate(events, words)} edition={game.edition} />
      ))}
    </Scroller>
  );
}

export function Lines({ lines, edition }: { lines: Line[]; edition: Edition }) {
  return (
    <>
      {lines.map(({ text, tone, about }) => (
        <p key={text} class={`line ${tone}-line`}>
          {tone === "turn" && <Pawn edition={edition} seat={about} />}
          {text}
        </p>
      ))}
    </>
  );
}
