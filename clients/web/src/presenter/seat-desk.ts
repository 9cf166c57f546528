import { create } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { type Stored, stored } from "../browser/stored";
import { api } from "../connection/api";
import { refusalIn } from "../connection/refused";
import { Reason } from "../gen/clueless/v1/refusal_pb";
import { type Desk, DeskSchema } from "../gen/clueless/v1/view_pb";
import { combine } from "./notes";

interface Draft {
  text: string;
  /** The notes that were edited. Once the text is saved, this equals it. */
  base: string;
}

interface OwnMark {
  card: string;
  holder: string;
  symbol: string;
}

/** The seat's own marks, notes and team chat. A new mark shows before the server has saved it. */
export class SeatDesk {
  readonly saved = signal(create(DeskSchema));
  readonly draft: Stored<Draft | null>;
  private readonly unsaved = signal<OwnMark[]>([]);
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(private readonly code: string) {
    this.draft = stored<Draft | null>(`notes.${code}`, null);
  }

  receive(desk: Desk | undefined): void {
    if (desk && desk.revision >= this.saved.peek().revision) this.saved.value = desk;
  }

  forget(): void {
    this.saved.value = create(DeskSchema);
  }

  markAt(card: string, holder: string): string {
    const marks = [...this.saved.value.marks, ...this.unsaved.value];
    return marks.findLast((mark) => mark.card === card && mark.holder === holder)?.symbol ?? "";
  }

  async mark(mark: OwnMark): Promise<void> {
    this.unsaved.value = [...this.unsaved.value, mark];
    try {
      await this.enqueue(async () => {
        this.receive((await api.writeNotes({ code: this.code, marks: [mark] })).desk);
      });
    } finally {
      this.unsaved.value = this.unsaved.value.filter((each) => each !== mark);
    }
  }

  /** Saves the draft, combined with whatever a teammate or another tab has written meanwhile. */
  saveDraft(): Promise<void> {
    return this.enqueue(async () => {
      const { code } = this;
      const { text = "", base = "" } = this.draft.value ?? {};
      while (text !== base) {
        const { notes: theirs, revision } = this.saved.value;
        try {
          const notes = combine(base, text, theirs);
          this.receive((await api.writeNotes({ code, notes, revision })).desk);
          this.draft.set({ text: this.draft.value?.text ?? text, base: text });
          return;
        } catch (error) {
          if (refusalIn(error).reason !== Reason.STALE_NOTES) throw error;
          this.receive((await api.getView({ code })).desk);
        }
      }
    });
  }

  /** Runs writes one at a time, so that a retried one cannot overtake a later one. */
  private enqueue(write: () => Promise<void>): Promise<void> {
    const written = this.lastWrite.then(write);
    this.lastWrite = written.catch(() => {});
    return written;
  }
}
