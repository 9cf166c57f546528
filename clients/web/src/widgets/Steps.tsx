import type { ProofStep } from "../gen/clueless/v1/coach_pb";
import "./steps.css";

/** An argument, step by step. */
export function Steps({ steps }: { steps: ProofStep[] }) {
  return (
    <ol class="numbered">
      {steps.map(({ text, supposing }) => (
        <li key={text}>
          {text}
          {supposing.length > 0 && (
            <ul class="supposing">
              {supposing.map((sentence) => (
                <li key={sentence}>{sentence}</li>
              ))}
            </ul>
          )}
        </li>
      ))}
    </ol>
  );
}
