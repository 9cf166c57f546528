import { useMemo, useState } from "preact/hooks";
import type { Edition } from "../../gen/clueless/v1/edition_pb";
import type { Update } from "../../gen/clueless/v1/view_pb";
import { type Line, narrate } from "../../presenter/narration";
import type { Wording } from "../../presenter/wording";
import { Button } from "../../widgets/Button";
import { Pawn } from "../../widgets/Pawn";
import { Scroller } from "../../widgets/Scroller";
import { useTable } from "../table/context";
import "./history.css";

// A game can have thousands of updates, so a page that opens late shows only the last of them.
const PAGE = 100;

/** Everything that has happened, in sentences. */
export function Story() {
  const { game, words } = useTable();
  const [hidden, setHidden] = useState(Math.max(0, game.updates.length - PAGE));
  return (
    <Scroller label="The story so far" followEnd>
      {hidden > 0 && (
        <Button kind="quiet" onClick={() => setHidden(Math.max(0, hidden - 3 * PAGE))}>
          Show earlier turns
        </Button>
      )}
      {game.updates.slice(hidden).map((update) => (
        <Told key={String(update.seq)} update={update} words={words} />
      ))}
    </Scroller>
  );
}

/** An update is put into words only once. */
function Told({ update, words }: { update: Update; words: Wording }) {
  return useMemo(
    () => <Lines lines={narrate(update.events, words)} edition={words.edition} />,
    [update],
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
