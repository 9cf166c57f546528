import { useEffect, useRef } from "preact/hooks";
import { endIdleTurns } from "../../browser/preferences";
import { TableCommand } from "../../gen/clueless/v1/view_pb";
import { routineNotice } from "../../presenter/routine";
import { waitingFor } from "../../presenter/waiting";
import { Countdown } from "../../widgets/Countdown";
import { Pawn } from "../../widgets/Pawn";
import { useTable } from "../table/context";
import { OfferButtons } from "../table/OfferButtons";
import { offers } from "../table/offers";
import { Actions } from "./Actions";
import { Hint } from "./Hint";
import "./prompt.css";

// These are what a player who is kept waiting would look for.
const WHILE_WAITING = [
  TableCommand.UNPAUSE_GAME,
  TableCommand.RECLAIM_SEAT,
  TableCommand.SKIP_TO_END,
  TableCommand.LEND_SEAT,
];

/** Says whose turn it is and what the viewer must do, and offers the ways to do it. */
export function PromptBar({ showBoard }: { showBoard?: () => void }) {
  const { game, followed } = useTable();
  const { position, legal } = game.view;
  const { headline, detail } = waitingFor(game);
  const mine = legal && !game.table.paused ? position?.prompt?.id : undefined;
  const heading = useRef<HTMLHeadingElement>(null);

  // The last prompt's buttons are gone, and may have taken the keyboard's focus with them.
  useEffect(() => {
    const lost = document.activeElement === document.body;
    if (mine && lost) heading.current?.focus({ preventScroll: true });
  }, [mine]);

  return (
    <section class={mine ? "prompt mine" : "prompt"} aria-label="What to do" data-prompt={mine}>
      <div class="prompt-head">
        <Pawn edition={game.edition} seat={(mine ? game.view.seat : position?.turn?.seat) ?? ""} />
        <div role="status">
          <h2 ref={heading} tabIndex={-1}>
            {headline}
          </h2>
          <p>{(mine && endIdleTurns.value && routineNotice(game)) || detail}</p>
        </div>
        {game.table.deadlineMs > 0 && !followed.offline.value && (
          <Countdown until={game.table.deadlineMs} skew={game.clockSkew} />
        )}
        {mine && <Hint key={mine} />}
      </div>
      <div class="actions">
        {mine && legal ? (
          <Actions key={mine} legal={legal} showBoard={showBoard} />
        ) : (
          <OfferButtons offers={offers(game, WHILE_WAITING)} />
        )}
      </div>
    </section>
  );
}
