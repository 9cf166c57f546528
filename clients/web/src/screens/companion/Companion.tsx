import { useRef, useState } from "preact/hooks";
import { columns } from "../../browser/layout";
import { useTitle } from "../../browser/title";
import { api } from "../../connection/api";
import type { NotedEntry, SolvedNotes } from "../../gen/clueless/v1/coach_pb";
import { tableNotes, withLine } from "../../presenter/table-notes";
import { Wording } from "../../presenter/wording";
import { Pending, useAnswer } from "../../widgets/answer";
import { Button } from "../../widgets/Button";
import { Page } from "../../widgets/Page";
import { type Tab, TabList, TabPanels } from "../../widgets/Tabs";
import { EntryDialog } from "./EntryDialog";
import { AdvicePanel, EntriesPanel, SheetPanel } from "./panels";
import { SetUp } from "./SetUp";
import { TextDialog } from "./TextDialog";
import "./companion.css";

/** The notepad for a game at a real table. The browser keeps the notes, and the server solves them. */
export function Companion() {
  useTitle("At a real table");
  const [asText, setAsText] = useState(false);
  const begun = !!tableNotes.current.text;
  const tools = begun && (
    <>
      <Button kind="quiet" onClick={() => setAsText(true)}>
        Text
      </Button>
      <Button kind="quiet" onClick={() => tableNotes.write("")}>
        New game
      </Button>
    </>
  );
  const layout = columns.value === 1 ? "columns-1" : "columns-2";
  return (
    <Page title="At a real table" tools={tools} class={begun ? `companion play ${layout}` : ""}>
      {begun ? <Notes /> : <NewNotes onPaste={() => setAsText(true)} />}
      {asText && <TextDialog onClose={() => setAsText(false)} />}
    </Page>
  );
}

function NewNotes({ onPaste }: { onPaste(): void }) {
  const { value, problem } = useAnswer(() => api.listEditions({}));
  if (!value) return <Pending problem={problem} />;
  return <SetUp editions={value.editions} onPaste={onPaste} />;
}

/** The last solution stays in use while the next is on its way, or the server is out of reach. */
function useSolved() {
  const { text, edition } = tableNotes.current;
  const [tries, setTries] = useState(0);
  const { value, problem } = useAnswer(
    async () => ({ text, ...(await api.solveNotes({ notes: text, edition })) }),
    `${tries} ${edition} ${text}`,
  );
  const last = useRef(value);
  last.current = value ?? last.current;
  const retry = () => setTries(tries + 1);
  return { solved: last.current?.solved, fresh: last.current?.text === text, problem, retry };
}

function Notes() {
  const { solved, fresh, problem, retry } = useSolved();
  const [picked, setPicked] = useState("");
  const [editing, setEditing] = useState<{ entry?: NotedEntry }>();
  const failure = problem && (
    <p class="problem" role="alert">
      Your notes are kept, but could not be worked out. {problem}{" "}
      <Button onClick={retry}>Try again</Button>
    </p>
  );
  if (!solved?.edition) {
    return (
      <div class="centre listing">
        {failure || <Pending problem={solved?.problem?.message} />}
        {(problem || solved) && tableNotes.canUndo && (
          <Button onClick={tableNotes.undo}>Undo</Button>
        )}
      </div>
    );
  }

  const words = new Wording(solved.edition);
  const sheet = <SheetPanel solved={solved} words={words} />;
  const correct = fresh ? (entry: NotedEntry) => setEditing({ entry }) : undefined;
  const entries = <EntriesPanel solved={solved} onCorrect={correct} />;
  const advice = <AdvicePanel solved={solved} words={words} />;
  const all: Tab[] = [
    { id: "notepad", label: "Notepad", icon: "notepad", panel: sheet },
    { id: "entries", label: "Entries", icon: "book", panel: entries },
    { id: "advice", label: "Advice", icon: "hint", panel: advice },
  ];
  const tabs = all.slice(columns.value === 1 ? 0 : 1);
  const usual = solved.problem ? "entries" : (tabs[0]?.id ?? "");
  const current = tabs.some(({ id }) => id === picked) ? picked : usual;
  const group = { label: "Panels", tabs, current, onPick: setPicked };

  function save(line: string) {
    tableNotes.write(withLine(tableNotes.current.text, editing?.entry?.line ?? 0, line));
    setEditing(undefined);
    setPicked("");
  }
  const bar = (
    <div class="note-bar" aria-busy={!fresh}>
      {failure || <Standing solved={solved} words={words} />}
      <div class="entry">
        <Button disabled={!tableNotes.canUndo} onClick={tableNotes.undo}>
          Undo
        </Button>
        <Button kind="primary" icon="plus" onClick={() => setEditing({})}>
          Note a turn
        </Button>
      </div>
    </div>
  );
  return (
    <>
      {columns.value === 1 ? (
        <>
          <TabPanels {...group} />
          {bar}
          <TabList {...group} />
        </>
      ) : (
        <>
          <div class="side sheet">{sheet}</div>
          <div class="side right">
            <TabList {...group} />
            <TabPanels {...group} />
            {bar}
          </div>
        </>
      )}
      {editing && (
        <EntryDialog
          {...{ solved, words, ...editing }}
          onSave={save}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}

function Standing({ solved, words }: { solved: SolvedNotes; words: Wording }) {
  const { problem, sheet, entries, warnings } = solved;
  return (
    <div role="status">
      {problem ? (
        <p class="problem">{problem.message}</p>
      ) : sheet?.solution ? (
        <p class="solved">★ It is {words.trio(sheet.solution)}.</p>
      ) : (
        <p class="help">{entries.at(-1)?.summary}</p>
      )}
      {warnings.slice(-2).map((warning) => (
        <p key={warning} class="help">
          {warning}
        </p>
      ))}
    </div>
  );
}
