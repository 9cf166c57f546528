import { useEffect, useState } from "preact/hooks";
import { refusalIn } from "../../connection/refused";
import { useTable } from "../table/context";

const SAVE_AFTER_MS = 700;

/** Free notes. What is typed stays in this browser until the server has it. */
export function Notes({ writable }: { writable: boolean }) {
  const { followed } = useTable();
  const { draft } = followed.seatDesk;
  const [typing, setTyping] = useState(false);
  const [problem, setProblem] = useState("");
  const { text, base } = draft.value ?? {};
  const unsaved = text !== base;

  useEffect(() => {
    if (!unsaved || !writable) return undefined;
    const timer = setTimeout(() => {
      followed.seatDesk.saveDraft().then(
        () => setProblem(""),
        (error) => setProblem(refusalIn(error).message),
      );
    }, SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [text, unsaved, writable, followed.offline.value]);

  // The saved notes wait until the player has stopped typing, or they would move the caret.
  const own = unsaved || typing ? draft.value : null;
  const saved = followed.seatDesk.saved.value.notes;
  return (
    <div class="notes">
      <label class="field">
        Notes
        <textarea
          rows={3}
          readOnly={!writable}
          value={own?.text ?? saved}
          onInput={(event) => {
            draft.set({ text: event.currentTarget.value, base: own?.base ?? saved });
            setTyping(true);
          }}
          onBlur={() => {
            if (!unsaved) draft.set(null);
            setTyping(false);
          }}
        />
      </label>
      <p class={problem ? "problem" : "help"} role="status">
        {problem || (unsaved ? "Saving…" : "Saved.")}
      </p>
    </div>
  );
}
