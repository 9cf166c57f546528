import { useState } from "preact/hooks";
import { api } from "../../connection/api";
import { TableCommand } from "../../gen/clueless/v1/view_pb";
import { allows } from "../../presenter/game";
import { describeSettings } from "../../presenter/settings";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { attempt } from "../../widgets/Toasts";
import { Preferences } from "../Preferences";
import { Rules } from "../Rules";
import { ClockSelect } from "../settings/fields";
import { useTable } from "./context";
import { Invitation } from "./Invitation";
import { OfferButtons } from "./OfferButtons";
import { offers } from "./offers";

/** The top bar's buttons: the rules, and a menu of all that the player may ask of the table. */
export function TableMenu() {
  const { game } = useTable();
  const [dialog, setDialog] = useState<"menu" | "rules" | "link">();
  const close = () => setDialog(undefined);
  const all = offers(game).sort((a, b) => Number(!!a.warning) - Number(!!b.warning));
  return (
    <>
      <Button kind="quiet" icon="book" label="How to play" onClick={() => setDialog("rules")} />
      <Button kind="quiet" icon="menu" label="Menu" onClick={() => setDialog("menu")} />
      {dialog === "rules" && <Rules of={{ code: game.code }} onClose={close} />}
      {dialog === "link" && (
        <Dialog title="Share this game" onClose={close}>
          <Invitation code={game.code} />
        </Dialog>
      )}
      {dialog === "menu" && (
        <Dialog title={`Game ${game.code}`} onClose={close}>
          <SettingsBadges />
          <Preferences />
          {allows(game, TableCommand.SET_CLOCK) && (
            <ClockSelect
              value={game.table.clockSeconds}
              onChange={(seconds) => attempt(api.setClock({ code: game.code, seconds }))}
            />
          )}
          <div class="menu">
            <Button onClick={() => setDialog("link")}>Share this game</Button>
            <OfferButtons offers={all} onDone={close} />
          </div>
        </Dialog>
      )}
    </>
  );
}

export function SettingsBadges() {
  return (
    <ul class="badges" aria-label="Settings">
      {describeSettings(useTable().game).map((phrase) => (
        <li key={phrase} class="badge">
          {phrase}
        </li>
      ))}
    </ul>
  );
}
