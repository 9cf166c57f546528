import { Board, Dice } from "../../art";
import { columns } from "../../browser/layout";
import { eventsOf } from "../../presenter/game";
import { narrate } from "../../presenter/narration";
import { suggestionsIn } from "../../presenter/suggestions";
import { attempt } from "../../widgets/Toasts";
import { useTable } from "../table/context";
import { Hand } from "./Hand";
import { Answered, Asked } from "./Suggestions";

/** The board, with what has just happened and the viewer's hand beneath it. */
export function BoardPanel() {
  const { game, words, act } = useTable();
  const { position, legal, seat } = game.view;
  return (
    <div class="board-panel">
      <div class="board-frame">
        <Board
          edition={game.edition}
          tokens={position?.tokens ?? {}}
          reach={game.table.paused ? [] : (legal?.move ?? [])}
          onPick={(place) => attempt(act({ kind: { case: "move", value: place } }))}
          me={seat}
          active={position?.turn?.seat ?? ""}
          labelOf={(seat) => words.whoInFull(seat)}
        />
      </div>
      <Latest />
      {columns.value < 3 && <Hand />}
    </div>
  );
}

/** A suggestion that was just made, or else this turn's roll and the last thing that happened. */
function Latest() {
  const { game, words } = useTable();
  const recent = game.updates.slice(-40);
  const turnBegan = eventsOf(recent, "turnBegan").at(-1)?.update.seq ?? 0n;
  const roll = eventsOf(recent, "rolled").findLast(({ update }) => update.seq > turnBegan);
  const suggestion = suggestionsIn(game.updates).at(-1);
  const lines = recent.flatMap((update) =>
    narrate(
      update.events.filter(({ kind }) => kind.case !== "hand"),
      words,
    ),
  );
  const line = lines.findLast(({ tone }) => tone !== "turn" && tone !== "table");
  const played = recent.findLast(({ events }) =>
    events.some(({ kind }) => !["turnBegan", "chat", "notice", undefined].includes(kind.case)),
  );
  const fresh = played?.events.some(
    ({ kind }) => kind.case === "suggested" || (kind.case === "showed" && kind.value.answers),
  );
  return (
    <div class="latest">
      {roll && !fresh && <Dice key={String(roll.update.seq)} values={roll.value.dice} />}
      {suggestion && fresh ? (
        <div>
          <Asked suggestion={suggestion} />
          <Answered suggestion={suggestion} />
        </div>
      ) : (
        <p>{line?.text}</p>
      )}
    </div>
  );
}
