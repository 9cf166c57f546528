import { Dialog } from "../../widgets/Dialog";
import { lazy } from "../../widgets/lazy";
import { useTable } from "./context";

const PlayerCard = lazy(async () => (await import("../club")).PlayerCard);

interface Props {
  player: { playerId: string; name: string };
  onClose(): void;
}

/** Another person at the table: their profile, and muting, blocking or reporting them. */
export function PlayerDialog({ player, onClose }: Props) {
  return (
    <Dialog title={player.name} onClose={onClose}>
      <PlayerCard id={player.playerId} code={useTable().game.code} />
    </Dialog>
  );
}
