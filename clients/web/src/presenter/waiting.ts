import { NoticeKind } from "../gen/clueless/v1/event_pb";
import { Phase } from "../gen/clueless/v1/position_pb";
import { TableCommand } from "../gen/clueless/v1/view_pb";
import { allows, eventsOf, type Game } from "./game";
import { result } from "./narration";
import { noticeSentence } from "./notices";
import { capital, counted, listed } from "./text";
import type { Wording } from "./wording";

export interface Waiting {
  headline: string;
  detail: string;
}

/** Says what the game is waiting for and, if it waits for the viewer, what they must do. */
export function waitingFor(game: Game): Waiting {
  const { view, table, words } = game;
  const { prompt, turn, ending, tokens } = view.position ?? {};
  if (ending) return { headline: result(ending, words), detail: "" };
  if (!prompt || !turn) return { headline: inLobby(game), detail: "" };
  if (table.paused) return { headline: "The game is paused", detail: whyPaused(game) };
  if (!view.legal) {
    const headline = `${capital(words.whose(turn.seat))} turn`;
    const who = words.players(prompt.seat) || words.name(prompt.seat);
    return { headline, detail: `Waiting for ${who} to ${task(prompt.phase, words)}.` };
  }
  const asker = words.name(turn.seat);
  switch (prompt.phase) {
    case Phase.TURN:
      return { headline: "Your turn", detail: freeTurn(game, tokens?.[view.seat] ?? "") };
    case Phase.MOVE:
      return {
        headline: `You have ${counted(turn.roll, "step")}`,
        detail: "Choose a lit place on the board.",
      };
    case Phase.SUGGEST:
      return { headline: "Your turn", detail: `Now for your ${words.suggestion}.` };
    case Phase.ANSWER:
      return { headline: `Show ${asker} a card`, detail: words.asking(turn.suggestion, "?") };
    case Phase.SHOW_ANY:
      return { headline: `Show ${asker} a card`, detail: "Any one of your cards will do." };
    case Phase.PICK_ROOM:
      return { headline: "Pick a room", detail: "Choose a lit room on the board." };
    default:
      return { headline: capital(task(prompt.phase, words)), detail: "" };
  }
}

function freeTurn({ view: { legal }, words }: Game, place: string): string {
  const options = [
    legal?.suggest.length && `${words.suggest} who did it`,
    legal?.draw && "draw a card",
    legal?.roll && "roll the dice",
    legal?.move.length && "move to a lit place",
  ].filter((option) => typeof option === "string");
  const choose = `${capital(listed(options, "or"))}.`;
  if (options.length > 1) return choose;
  if (options.length === 1) return `You are ${words.at(place)}. ${choose}`;
  if (!legal?.endTurn) return "";
  return legal.accuse ? "End your turn, or accuse if you are sure." : "End your turn.";
}

function task(phase: Phase, words: Wording): string {
  const tasks: Record<Phase, string> = {
    [Phase.UNSPECIFIED]: "play",
    [Phase.TURN]: "play",
    [Phase.MOVE]: "move",
    [Phase.SUGGEST]: words.suggest,
    [Phase.ANSWER]: "show a card",
    [Phase.SHOW_ANY]: "show a card",
    [Phase.LOOK]: "look at a face-down card",
    [Phase.PICK_ROOM]: "pick a room",
    [Phase.PICK_SEAT]: "pick a player",
    [Phase.NAME_CARD]: "name a card",
  };
  return tasks[phase] ?? "play";
}

const PAUSES = [NoticeKind.PAUSED, NoticeKind.HELD];

function whyPaused({ updates }: Game): string {
  const last = eventsOf(updates, "notice").findLast(({ value }) => PAUSES.includes(value.kind));
  const held = last?.value.kind === NoticeKind.HELD;
  return held ? "It goes on when another player is back." : "The host can resume it.";
}

const UNSEATED = [NoticeKind.REMOVED, NoticeKind.DROPPED];

function inLobby(game: Game): string {
  const { table, words } = game;
  const last = eventsOf(game.updates, "notice").findLast(
    ({ value }) => value.member?.playerId === words.playerId,
  );
  if (last && UNSEATED.includes(last.value.kind)) return noticeSentence(last.value, words);
  if (table.awaited.length) {
    const few = table.awaited.length <= 2;
    const who = few ? listed(table.awaited) : counted(table.awaited.length, "player");
    return `Waiting for ${who}. The game starts without them when the time is up.`;
  }
  if (table.startsMs) return "Waiting for players. Bots will fill the empty seats.";
  if (allows(game, TableCommand.START_GAME)) return "Start when everyone is here.";
  if (allows(game, TableCommand.ADD_BOT)) return "Invite a friend or add a bot.";
  if (table.host === words.playerId && table.members.length < 2) return "Invite a friend.";
  if (!table.host) return "Waiting for players.";
  return `Waiting for ${words.member(table.host)} to start the game.`;
}
