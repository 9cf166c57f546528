import { updateGuest } from "../../connection/guest";
import type { Player } from "../../gen/clueless/v1/service_pb";
import { tell } from "../../widgets/Toasts";

/** An operator may have renamed the player, or they may have claimed a name on another device. */
export function notePlayer(player: Player | undefined): void {
  if (updateGuest(player)) tell(`Your name on this server is now ${player?.name}.`);
}
