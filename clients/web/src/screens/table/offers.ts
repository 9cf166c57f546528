import { gamePath, go } from "../../browser/router";
import { api } from "../../connection/api";
import { Stage, type Table } from "../../gen/clueless/v1/table_pb";
import { TableCommand } from "../../gen/clueless/v1/view_pb";
import { type Game, myMember } from "../../presenter/game";

export interface Offer {
  label: string;
  /** What will happen. If this is set, the player is asked first. */
  warning?: string;
  run(): Promise<unknown>;
}

type Offers = (game: Game) => Offer[];

/** What giving up costs beyond this game, as a sentence to add to a warning. */
function cost({ stage, settings, league }: Table): string {
  const costs = [settings?.rated && "counts as a rated loss", league && "earns no league points"];
  const said = costs.filter(Boolean).join(" and ");
  return said && stage === Stage.PLAYING ? ` Giving up while you can still win ${said}.` : "";
}

/** A command that needs more than a press has a control of its own, in the component named. */
const OFFERS: Record<TableCommand, Offers | { control: string }> = {
  [TableCommand.UNSPECIFIED]: () => [],
  [TableCommand.PICK_CHARACTER]: { control: "Lobby" },
  [TableCommand.CHANGE_SETTINGS]: { control: "Lobby" },
  [TableCommand.PICK_TEAM]: { control: "Members" },
  [TableCommand.ADD_BOT]: { control: "Members" },
  [TableCommand.REMOVE_PLAYER]: { control: "Members" },
  [TableCommand.SET_CLOCK]: { control: "TableMenu" },
  [TableCommand.SEND_CHAT]: { control: "Chat" },
  [TableCommand.SEND_TEAM_CHAT]: { control: "Chat" },
  [TableCommand.WRITE_NOTES]: { control: "NotepadPanel" },

  [TableCommand.JOIN_GAME]: ({ code }) => [
    { label: "Take a seat", run: () => api.joinGame({ code }) },
  ],
  [TableCommand.START_GAME]: ({ code }) => [
    { label: "Deal the cards", run: () => api.startGame({ code }) },
  ],
  [TableCommand.PAUSE_GAME]: ({ code }) => [
    { label: "Pause the game", run: () => api.pauseGame({ code, paused: true }) },
  ],
  [TableCommand.UNPAUSE_GAME]: ({ code }) => [
    { label: "Resume the game", run: () => api.pauseGame({ code, paused: false }) },
  ],
  [TableCommand.LEND_SEAT]: ({ code, view, words }) =>
    (view.commands?.lendable ?? []).map((playerId) => ({
      label: `Let a bot play for ${words.member(playerId)}`,
      run: () => api.lendSeat({ code, playerId }),
    })),
  [TableCommand.RECLAIM_SEAT]: ({ code }) => [
    { label: "Take my seat back", run: () => api.reclaimSeat({ code }) },
  ],
  [TableCommand.SET_AUTO_ANSWER]: (game) => {
    const enabled = !myMember(game)?.autoAnswer;
    const label = enabled ? "Show cards for me while I am out" : "Let me show my own cards";
    return [{ label, run: () => api.setAutoAnswer({ code: game.code, enabled }) }];
  },
  [TableCommand.SKIP_TO_END]: ({ code }) => [
    { label: "Skip to the end", run: () => api.skipToEnd({ code }) },
  ],
  [TableCommand.REMATCH]: ({ code, table }) => [
    {
      label: table.rematch ? "Join the rematch" : "Rematch",
      run: async () => go(gamePath((await api.rematch({ code })).code)),
    },
  ],
  [TableCommand.DECLINE_REMATCH]: ({ code }) => [
    { label: "Decline the rematch", run: () => api.declineRematch({ code }) },
  ],
  [TableCommand.BAR_SPECTATORS]: ({ code }) => [
    { label: "Bar spectators", run: () => api.barSpectators({ code, barred: true }) },
  ],
  [TableCommand.ADMIT_SPECTATORS]: ({ code }) => [
    { label: "Let spectators in", run: () => api.barSpectators({ code, barred: false }) },
  ],
  [TableCommand.TRANSFER_HOST]: ({ code, view, words }) =>
    (view.commands?.successors ?? []).map((playerId) => ({
      label: `Make ${words.member(playerId)} the host`,
      warning: "Only they can hand the role back.",
      run: () => api.transferHost({ code, playerId }),
    })),
  [TableCommand.RESIGN]: ({ code, table }) => [
    {
      label: "Resign",
      warning: `You take no more turns, and can watch the rest from your seat.${cost(table)}`,
      run: () => api.resign({ code }),
    },
  ],
  [TableCommand.LEAVE_GAME]: ({ code, view, table }) => [
    {
      label: "Leave the table",
      warning: view.position
        ? `You give up your seat for good, and the game leaves your lists.${cost(table)}`
        : "You give up your seat.",
      run: () => api.leaveGame({ code }).then(() => go("/", { replace: true })),
    },
  ],
  [TableCommand.END_GAME]: ({ code, view }) => [
    {
      label: view.position ? "End the game" : "Close the lobby",
      warning: view.position ? "It ends for everyone, with no winner." : "It closes for everyone.",
      run: () => api.endGame({ code }),
    },
  ],
};

/** The one-press commands that the server allows now, or those of them that are named. */
export function offers(game: Game, only?: TableCommand[]): Offer[] {
  const allowed = game.view.commands?.allowed ?? [];
  return allowed
    .filter((command) => !only || only.includes(command))
    .flatMap((command) => {
      const make = OFFERS[command];
      return typeof make === "function" ? make(game) : [];
    });
}
