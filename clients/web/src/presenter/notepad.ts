import { signal } from "@preact/signals";
import { api } from "../connection/api";
import { refusalIn } from "../connection/refused";
import { sleep } from "../connection/retries";
import type { NotepadSheet } from "../gen/clueless/v1/analysis_pb";
import type { Update } from "../gen/clueless/v1/view_pb";
import type { EventKind } from "./game";

// Bots that play without pausing would otherwise cause a call for every move.
const MIN_GAP_MS = 400;

const TELLS_OF_CARDS: Record<EventKind, boolean> = {
  dealt: true,
  hand: true,
  passed: true,
  showed: true,
  seen: true,
  unanswered: true,
  accusedWrongly: true,
  accusedRightly: true,
  named: true,
  ended: true,
  unsealed: true,
  rolled: false,
  turnBegan: false,
  moved: false,
  suggested: false,
  resigned: false,
  timedOut: false,
  powerUsed: false,
  drew: false,
  looked: false,
  peeked: false,
  notice: false,
  chat: false,
};

/** The sheet that the server works out. It is fetched only after an event that could change it. */
export class Notepad {
  readonly sheet = signal<NotepadSheet | undefined>(undefined);
  /** Why the sheet is out of date, or empty. The next update tries again. */
  readonly problem = signal("");
  private stale = false;
  private fetching = false;

  constructor(private readonly code: string) {}

  observe({ events }: Update): void {
    this.stale ||= events.some(({ kind }) => kind.case && TELLS_OF_CARDS[kind.case]);
  }

  async refresh(): Promise<void> {
    if (this.fetching) return;
    this.fetching = true;
    try {
      while (this.stale) {
        this.stale = false;
        this.sheet.value = (await api.getNotepad({ code: this.code })).sheet;
        this.problem.value = "";
        await sleep(MIN_GAP_MS);
      }
    } catch (error) {
      this.stale = true;
      this.problem.value = refusalIn(error).message;
    } finally {
      this.fetching = false;
    }
  }
}
