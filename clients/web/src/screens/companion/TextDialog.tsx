import { useState } from "preact/hooks";
import { api } from "../../connection/api";
import { tableNotes } from "../../presenter/table-notes";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";

const EXAMPLE = `players: Ann, Bo, Cy, Di
me: Ann
hand: plum, rope, hall, study, kitchen
Ann: white knife lounge, Cy showed knife
Cy: green wrench library, nobody`;

/** The notes as the text that `clueless solve` reads, to edit, paste or copy. */
export function TextDialog({ onClose }: { onClose(): void }) {
  const [text, setText] = useState(tableNotes.current.text);
  const [problem, setProblem] = useState("");
  async function save() {
    const { solved } = await api.solveNotes({ notes: text, edition: tableNotes.current.edition });
    if (solved?.problem && !solved.problem.contradiction) {
      const line = text.split("\n")[(solved.problem.lines[0] ?? 0) - 1];
      return setProblem(`${solved.problem.message} ${line ? `The line is: ${line}` : ""}`);
    }
    tableNotes.write(text);
    onClose();
  }
  const footer = (
    <Button kind="primary" onClick={save}>
      Save
    </Button>
  );
  return (
    <Dialog title="The notes as text" onClose={onClose} footer={footer}>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <textarea
        aria-label="Notes"
        rows={12}
        spellcheck={false}
        autocapitalize="off"
        placeholder={EXAMPLE}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </Dialog>
  );
}
