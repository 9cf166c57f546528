import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Move } from "../../connection/stream";
import type { FollowedGame } from "../../presenter/followed";
import type { Game } from "../../presenter/game";
import { remarkOn } from "../../presenter/marks";

export const TableContext = createContext<{ game: Game; followed: FollowedGame } | null>(null);

/** The game on the screen, for any component inside its TableScreen. */
export function useTable() {
  const table = useContext(TableContext);
  if (!table) throw new Error("This component belongs inside a TableScreen.");
  const { game, followed } = table;
  const markAt = (card: string, holder: string) => followed.seatDesk.markAt(card, holder);
  return {
    game,
    followed,
    words: game.words,
    act: (move: Move) => followed.act(game, move),
    remark: (card: string) => remarkOn(card, followed.notepad.sheet.value, markAt, game.words),
  };
}
