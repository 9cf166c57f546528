import { lessonFor } from "../../presenter/guide";
import { guided } from "../../presenter/guided";
import { Button } from "../../widgets/Button";
import { useTable } from "../table/context";
import "./coach.css";

/** Teaches during a first game, one lesson at a time. `onShow` brings a panel into sight. */
export function Guide({ onShow }: { onShow(panel: string): void }) {
  const { game, followed } = useTable();
  const { code, read } = guided.value;
  const lesson = lessonFor(game, followed.notepad.sheet.value, read);
  if (!lesson) return null;
  const { id, title, text, button } = lesson;
  function next() {
    guided.set({ code, read: [...read, id] });
    if (button?.shows) onShow(button.shows);
  }
  return (
    <aside class="guide" aria-label="Guide">
      <p aria-live="polite">
        <strong>{title}.</strong> {text}
      </p>
      {button ? (
        <Button kind="primary" onClick={next}>
          {button.label}
        </Button>
      ) : (
        <Button
          kind="quiet"
          icon="close"
          label="Close the guide"
          onClick={() => guided.set({ code: "", read: [] })}
        />
      )}
    </aside>
  );
}
