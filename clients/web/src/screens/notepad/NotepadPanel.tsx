import { useState } from "preact/hooks";
import { Accusing } from "../../gen/clueless/v1/edition_pb";
import { TableCommand } from "../../gen/clueless/v1/view_pb";
import { allows } from "../../presenter/game";
import { Pending } from "../../widgets/answer";
import { Scroller } from "../../widgets/Scroller";
import { useTable } from "../table/context";
import { CardDialog } from "./CardDialog";
import { Grid } from "./Grid";
import { Notes } from "./Notes";
import "./notepad.css";

export function NotepadPanel() {
  const { game, followed, words } = useTable();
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
        </p>
      )}
      <Grid sheet={sheet} writable={writable} onOpen={setOpened} />
      <p class="help notepad-key">
        ✓ has it, × does not.{" "}
        {writable && "Choose an empty box to pencil in your own mark, or a card to see more. "}
        {sheet.estimating && "The odds are estimates."}
      </p>
      {game.view.seat && <Notes writable={writable} />}
      {opened && <CardDialog card={opened} writable={writable} onClose={() => setOpened("")} />}
    </Scroller>
  );
}
