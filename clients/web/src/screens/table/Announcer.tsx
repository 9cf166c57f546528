import { useState } from "preact/hooks";
import { narrate } from "../../presenter/narration";
import { useTable } from "./context";

const KEPT = 12;

/** Reads out what happens from now on, whichever panel is showing. */
export function Announcer() {
  const { game, words } = useTable();
  const [since] = useState(game.view.seq);
  const fresh = game.updates.slice(-KEPT).filter((update) => update.seq > since);
  return (
    <div class="unseen" role="log" aria-label="What just happened">
      {fresh.map(({ seq, events }) => (
        <p key={String(seq)}>
          {narrate(events, words).map((line) => `${line.text} `)}
          {events.map(
            ({ kind }) => kind.case === "chat" && `${kind.value.name}: ${kind.value.text}`,
          )}
        </p>
      ))}
    </div>
  );
}
