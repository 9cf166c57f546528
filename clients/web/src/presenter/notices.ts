import { type Notice, NoticeKind } from "../gen/clueless/v1/event_pb";
import { duration } from "./text";
import type { Wording } from "./wording";

interface About {
  who: string;
  whom: string;
  place: string;
  mine: boolean;
  seconds: number;
}

const SENTENCES: Record<NoticeKind, (about: About) => string> = {
  [NoticeKind.UNSPECIFIED]: () => "",
  [NoticeKind.JOINED]: ({ who, place }) => `${who} joined${place}.`,
  [NoticeKind.LEFT]: ({ who }) => `${who} left.`,
  [NoticeKind.REMOVED]: ({ whom }) => `The host removed ${whom}.`,
  [NoticeKind.PICKED]: ({ who, place }) => `${who} will play${place}.`,
  [NoticeKind.HOSTING]: ({ who }) => `${who} became the host.`,
  [NoticeKind.SETTINGS_CHANGED]: () => "The host changed the settings.",
  [NoticeKind.CONNECTED]: ({ who, mine }) => (mine ? "" : `${who} connected.`),
  [NoticeKind.DISCONNECTED]: ({ who, mine }) => (mine ? "" : `${who} disconnected.`),
  [NoticeKind.AWAY]: ({ whom }) => `A bot is playing for ${whom}.`,
  [NoticeKind.BACK]: ({ who }) => `${who} took the seat back from the bot.`,
  [NoticeKind.RESIGNED]: ({ who }) => `${who} resigned. The team plays on.`,
  [NoticeKind.PAUSED]: () => "The host paused the game.",
  [NoticeKind.HELD]: () => "The game is paused until its players are back.",
  [NoticeKind.RESUMED]: () => "The game goes on.",
  [NoticeKind.CLOCK_RESTARTED]: () => "The server was away, so the clock started again.",
  [NoticeKind.CLOSED]: () => "The lobby closed without a game.",
  [NoticeKind.REMATCH]: ({ who }) => `${who} asked for a rematch.`,
  [NoticeKind.DEPUTY]: ({ whom }) => `The host is away, so ${whom} may act as host.`,
  [NoticeKind.CLOCK_SET]: ({ who, seconds }) =>
    seconds
      ? `${who} set the clock to ${duration(seconds)} a turn.`
      : `${who} turned the clock off.`,
  [NoticeKind.SPECTATORS_BARRED]: ({ who }) => `${who} barred spectators.`,
  [NoticeKind.SPECTATORS_ADMITTED]: ({ who }) => `${who} let spectators in.`,
  [NoticeKind.DROPPED]: ({ who }) => `${who} lost the seat by being disconnected.`,
  [NoticeKind.REMATCH_DECLINED]: ({ who }) => `${who} declined the rematch.`,
  [NoticeKind.REMATCH_WITHDRAWN]: () => "The rematch is no longer on offer.",
  [NoticeKind.OPENED_TO_ALL]: () => "Anyone may now take the free seats.",
};

/** Puts a change at the table into a sentence. It is empty if the change is not worth telling. */
export function noticeSentence(
  { kind, member, clockSeconds: seconds }: Notice,
  words: Wording,
): string {
  const mine = member?.playerId === words.playerId;
  const name = member?.name ?? "";
  const character = member?.character ? ` as ${words.name(member.character)}` : "";
  const place = character + (member?.team ? ` in team ${member.team}` : "");
  // A newer server may send a kind that this page does not know.
  return (
    SENTENCES[kind]?.({
      who: mine ? "You" : name,
      whom: mine ? "you" : name,
      place,
      mine,
      seconds,
    }) ?? ""
  );
}
