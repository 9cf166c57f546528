import { useState } from "preact/hooks";
import { Accusing } from "../../gen/clueless/v1/edition_pb";
import { Assist } from "../../gen/clueless/v1/table_pb";
import { TableCommand } from "../../gen/clueless/v1/view_pb";
import { allows } from "../../presenter/game";
import { holderName, whoPlays } from "../../presenter/marks";
import { Pending } from "../../widgets/answer";
import { Pawn } from "../../widgets/Pawn";
import { Scroller } from "../../widgets/Scroller";
import { attempt } from "../../widgets/Toasts";
import { useTable } from "../table/context";
import { CardDialog } from "./CardDialog";
import { Grid } from "./Grid";
import { Notes } from "./Notes";
import "./notepad.css";

export function NotepadPanel() {
  const { game, followed, words, remark } = useTable();
  const [opened, setOpened] = useState("");
  const sheet = followed.notepad.sheet.value;
  const problem = followed.notepad.problem.value;
  if (!sheet) return <Pending problem={problem} />;
  const writable = allows(game, TableCommand.WRITE_NOTES);
  return (
    <Scroller label="Your notepad">
      {problem && <p class="problem">The notepad may be out of date. {problem}</p>}
      {sheet.solution && !game.view.position?.ending && (
        <p class="solved">
          ★ You know the answer: {words.trio(sheet.solution)}.
          {game.edition.mechanisms?.accusing === Accusing.CENTRE && " Accuse from the centre."}
          {game.edition.mechanisms?.accusing === Accusing.ROOM && " Accuse from a room."}
        </p>
      )}
      <Grid
        sheet={sheet}
        words={words}
        nameOf={(holder) => holderName(holder, words)}
        tokenOf={(holder) => <Pawn edition={game.edition} seat={holder} />}
        playerOf={(holder) => whoPlays(holder, words)}
        standingOf={(card) => remark(card).standing}
        markAt={(card, holder) => followed.seatDesk.markAt(card, holder)}
        onMark={writable ? (mark) => attempt(followed.seatDesk.mark(mark)) : undefined}
        onOpen={setOpened}
      />
      <p class="help notepad-key">
        ✓ has it, × does not.{" "}
        {sheet.assist === Assist.RECORD &&
          "Three boxes share a letter when that player showed one of those cards. "}
        {writable && "Choose an empty box to pencil in your own mark, or a card to see more. "}
        {sheet.estimating && "The odds are estimates."}
      </p>
      {game.view.seat && <Notes writable={writable} />}
      {opened && <CardDialog card={opened} writable={writable} onClose={() => setOpened("")} />}
    </Scroller>
  );
}
