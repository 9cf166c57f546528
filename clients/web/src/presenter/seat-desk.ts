import { create } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { api } from "../connection/api";
import { type Desk, DeskSchema } from "../gen/clueless/v1/view_pb";

interface OwnMark {
  card: string;
  holder: string;
  symbol: string;
}

/** The seat's own marks, notes and team chat. A new mark shows before the server has saved it. */
export class SeatDesk {
  readonly saved = signal(create(DeskSchema));
  private readonly unsaved = signal<OwnMark[]>([]);
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(private readonly code: string) {}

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
      await this.write({ marks: [mark] });
    } finally {
      this.unsaved.value = this.unsaved.value.filter((each) => each !== mark);
    }
  }

  /** Sends writes one at a time, so that a retried one cannot overtake a later one. */
  write(change: Omit<Parameters<typeof api.writeNotes>[0], "$typeName">): Promise<void> {
    const written = this.lastWrite.then(async () => {
      this.receive((await api.writeNotes({ ...change, code: this.code })).desk);
    });
    this.lastWrite = written.catch(() => {});
    return written;
  }
}
