import { signal } from "@preact/signals";
import { refusalIn } from "../connection/refused";

const SHOWN_MS = 7000;
const message = signal<{ text: string } | undefined>(undefined);

export function tell(text: string): void {
  const mine = { text };
  message.value = mine;
  setTimeout(() => {
    if (message.value === mine) message.value = undefined;
  }, SHOWN_MS);
}

/** Waits for a call, and tells the player if it is refused. Returns whether it succeeded. */
export async function attempt(work: Promise<unknown>): Promise<boolean> {
  try {
    await work;
    return true;
  } catch (error) {
    tell(refusalIn(error).message);
    return false;
  }
}

/** An open dialog covers the page and hides it from screen readers, so each has one of these too. */
export function Toasts() {
  return (
    <div class="toasts" role="alert">
      {message.value && <p class="toast">{message.value.text}</p>}
    </div>
  );
}
