import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { refusalIn } from "../connection/refused";

interface Props {
  verb: string;
  /** The classes of the button. */
  look?: string;
  onSubmit(): Promise<unknown>;
  children?: ComponentChildren;
}

/** Fields and a button. A refusal shows above the button, and leaves the fields as they are. */
export function Form({ verb, look = "primary", onSubmit, children }: Props) {
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  async function submit(event: Event) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setProblem("");
    try {
      await onSubmit();
    } catch (error) {
      setProblem(refusalIn(error).message);
    }
    setBusy(false);
  }
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <button type="submit" class={`button ${look}`} aria-disabled={busy}>
        {verb}
      </button>
    </form>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onInput(value: string): void;
  /** This tells a password manager or a phone's keyboard what the field is for. */
  kind?: "text" | "code" | "username" | "current-password" | "new-password";
  help?: string;
  optional?: boolean;
}

export function TextField({ label, value, onInput, kind = "text", help, optional }: FieldProps) {
  const id = useId();
  const shared = {
    id,
    value,
    required: !optional,
    "aria-describedby": help && `${id}-help`,
    onInput: (event: { currentTarget: HTMLInputElement }) => onInput(event.currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {kind === "current-password" || kind === "new-password" ? (
        <input {...shared} type="password" autocomplete={kind} />
      ) : (
        <input
          {...shared}
          autocomplete={kind === "username" ? kind : "off"}
          autocapitalize={kind === "code" ? "characters" : undefined}
          spellcheck={kind === "text"}
        />
      )}
      {help && (
        <span class="help" id={`${id}-help`}>
          {help}
        </span>
      )}
    </div>
  );
}
