import type { Edition } from "../gen/clueless/v1/edition_pb";
import type { Event } from "../gen/clueless/v1/event_pb";
import type { Table } from "../gen/clueless/v1/table_pb";
import type { TableCommand, Update, View } from "../gen/clueless/v1/view_pb";
import type { Wording } from "./wording";

/** One moment of a game as its viewer knows it. Screens are drawn from this. */
export interface Game {
  code: string;
  view: View;
  table: Table;
  edition: Edition;
  words: Wording;
  /** Every update so far that has events for the viewer. */
  updates: readonly Update[];
  /** The server's clock minus this device's, in milliseconds. */
  clockSkew: number;
}

export function allows(game: Game, command: TableCommand): boolean {
  return game.view.commands?.allowed.includes(command) ?? false;
}

/** The viewer's place at the table, unless they only watch. */
export function myMember({ table, words }: Game) {
  return table.members.find((each) => each.playerId === words.playerId && !each.left);
}

export type EventKind = NonNullable<Event["kind"]["case"]>;
type ValueOf<K extends EventKind> = Extract<Event["kind"], { case: K }>["value"];

/** Every event of one kind, in order, each with its update. */
export function eventsOf<K extends EventKind>(updates: readonly Update[], kind: K) {
  return updates.flatMap((update) =>
    update.events
      .filter((event) => event.kind.case === kind)
      .map((event) => ({ update, value: event.kind.value as ValueOf<K> })),
  );
}
