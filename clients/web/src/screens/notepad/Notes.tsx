import { useEffect, useState } from "preact/hooks";
import { stored } from "../../browser/stored";
import { refusalIn } from "../../connection/refused";
import { useTable } from "../table/context";

const SAVE_AFTER_MS = 700;

/** Free notes. What is typed stays in this browser until the server has it. */
export function Notes({ writable }: { writable: boolean }) {
  const { game, followed } = useTable();
  const draft = stored<string | null>(`notes.${game.code}`, null);
  const [problem, setProblem] = useState("");
  const typed = draft.value;
  useEffect(() => {
    if (typed === null || !writable) return undefined;
    const timer = setTimeout(async () => {
      try {
        await followed.seatDesk.write({ notes: typed });
        if (draft.value === typed) draft.set(null);
        setProblem("");
      } catch (error) {
        setProblem(refusalIn(error).message);
      }
    }, SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [typed, writable]);
  return (
    <div class="notes">
      <label class="field">
        Notes
        <textarea
          rows={3}
          readOnly={!writable}
          value={typed ?? followed.seatDesk.saved.value.notes}
          onInput={(event) => draft.set(event.currentTarget.value)}
        />
      </label>
      <p class={problem ? "problem" : "help"} role="status">
        {problem || (typed === null ? "Saved." : "Saving…")}
      </p>
    </div>
  );
}
