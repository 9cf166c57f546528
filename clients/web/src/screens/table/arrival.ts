import { api } from "../../connection/api";
import { refusalIn } from "../../connection/refused";
import { Reason } from "../../gen/clueless/v1/refusal_pb";
import { tell } from "../../widgets/Toasts";

let wanted = "";

/**
 * Notes that the player asked for a seat on this page. Opening a link is not enough, because any
 * other site can make a browser do that.
 */
export function joinOnArrival(code: string): void {
  wanted = code;
}

/** Takes the seat that the player asked for, if they did. Without one, they watch. */
export async function arrive(code: string): Promise<void> {
  if (wanted !== code) return;
  wanted = "";
  try {
    await api.joinGame({ code });
  } catch (error) {
    // The table's screen says so itself if there is no such game.
    const refused = refusalIn(error);
    if (refused.reason !== Reason.NO_SUCH_GAME) tell(refused.message);
  }
}
