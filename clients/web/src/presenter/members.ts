import type { Member, Table } from "../gen/clueless/v1/table_pb";
import { Stage } from "../gen/clueless/v1/table_pb";

/** Says why a person is not playing their seat just now. It is empty if they are. */
export function absence(member: Member, table: Table, playerId: string): string {
  if (member.left) return "left";
  if (member.resigned) return "resigned";
  if (member.bot || table.stage === Stage.FINISHED) return "";
  if (member.away) return "bot playing";
  // The viewer is here, although the table hears of their stream a moment after it opens.
  return member.connected || member.playerId === playerId ? "" : "offline";
}

/** What is worth knowing about a member, in a word or two each. */
export function badgesOf(member: Member, table: Table, playerId: string): string[] {
  return [
    member.playerId === playerId ? "you" : "",
    member.playerId === table.host ? "host" : "",
    member.playerId === table.deputy ? "acting host" : "",
    member.bot ? "bot" : "",
    absence(member, table, playerId),
  ].filter(Boolean);
}
