import { signal } from "@preact/signals";
import { api } from "../connection/api";
import { type Guest, noteRefusal } from "../connection/guest";
import { type Refused, refusalIn } from "../connection/refused";
import { GameStream, type Listener, type Move, playSocket } from "../connection/stream";
import type { Edition } from "../gen/clueless/v1/edition_pb";
import type { Desk, Update, View } from "../gen/clueless/v1/view_pb";
import { asShown } from "./draw-spaces";
import type { Game } from "./game";
import { Notepad } from "./notepad";
import { SeatDesk } from "./seat-desk";
import { Wording } from "./wording";

const REDRAW_MS = 60;

/** Keeps one game up to date from its stream. */
export class FollowedGame implements Listener {
  readonly game = signal<Game | undefined>(undefined);
  readonly failure = signal<Refused | undefined>(undefined);
  readonly offline = signal(false);
  /** An action has been sent, and not yet answered. */
  readonly acting = signal(false);
  readonly notepad: Notepad;
  readonly seatDesk: SeatDesk;

  private readonly stream: GameStream;
  private updates: Update[] = [];
  private view?: View;
  private clockSkew = 0;
  private edition?: Edition;
  private redraw?: ReturnType<typeof setTimeout>;
  private digest = "";
  private fetchingEdition = false;

  constructor(
    readonly code: string,
    private readonly guest: Guest,
  ) {
    this.notepad = new Notepad(code);
    this.seatDesk = new SeatDesk(code);
    this.stream = new GameStream(code, () => playSocket(guest.token), this);
  }

  /** Answers the prompt of the game as it was drawn, so that a late tap is refused. */
  async act(game: Game, move: Move): Promise<void> {
    if (this.acting.value) return;
    this.acting.value = true;
    try {
      await this.stream.act(game.view.position?.prompt?.id ?? 0, move);
    } finally {
      this.acting.value = false;
    }
  }

  wake(): void {
    this.stream.wake();
  }

  close(): void {
    this.stream.close();
  }

  update(update: Update): void {
    if (update.events.length) this.updates.push(update);
    this.notepad.observe(update);
    if (update.view) this.show(update.view, update.requestId !== "");
  }

  caughtUp(view: View): void {
    this.offline.value = false;
    this.show(view, true);
  }

  desk(desk: Desk): void {
    this.seatDesk.receive(desk);
  }

  lost(): void {
    this.offline.value = true;
  }

  rewound(): void {
    this.updates = [];
    this.seatDesk.forget();
  }

  failed(refused: Refused): void {
    noteRefusal(this.guest.token, refused);
    this.offline.value = false;
    this.failure.value = refused;
  }

  private show(view: View, urgent: boolean): void {
    this.view = view;
    this.clockSkew = Number(view.nowMs) - Date.now();
    // Bots that play without pausing make updates faster than a phone can draw them.
    if (urgent) this.publish();
    else this.redraw ??= setTimeout(() => this.publish(), REDRAW_MS);
    if (view.position) void this.notepad.refresh();
  }

  private publish(): void {
    clearTimeout(this.redraw);
    this.redraw = undefined;
    const { code, view, clockSkew } = this;
    const table = view?.table;
    if (!table) return;
    if (!this.edition || table.editionDigest !== this.digest) {
      void this.fetchEdition();
      return;
    }
    const edition = asShown(this.edition, view.position);
    const words = new Wording(edition, table.members, view.seat, this.guest.id);
    this.game.value = { code, view, table, edition, words, updates: [...this.updates], clockSkew };
  }

  private async fetchEdition(): Promise<void> {
    if (this.fetchingEdition) return;
    this.fetchingEdition = true;
    const asked = this.view;
    try {
      const answer = await api.getEdition({ code: this.code });
      this.edition = answer.edition;
      this.digest = answer.digest;
    } catch (error) {
      const refused = refusalIn(error);
      if (!refused.retryable) this.failed(refused);
    }
    this.fetchingEdition = false;
    // If the edition is newer than the view, the stream is about to bring the view that matches.
    if (this.view !== asked || this.view?.table?.editionDigest === this.digest) this.publish();
  }
}
