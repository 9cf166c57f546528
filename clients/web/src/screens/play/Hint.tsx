import { useState } from "preact/hooks";
import { api } from "../../connection/api";
import type { GetHintResponse } from "../../gen/clueless/v1/service_pb";
import { Assist } from "../../gen/clueless/v1/table_pb";
import { describe } from "../../presenter/moves";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { useTable } from "../table/context";

/** The expert bot's advice, at a table with full help. */
export function Hint() {
  const { game, words, act } = useTable();
  const [hint, setHint] = useState<GetHintResponse>();
  if (game.table.settings?.assist !== Assist.FULL) return null;
  const ask = async () => setHint(await api.getHint({ code: game.code }));
  const action = hint?.prompt === game.view.position?.prompt?.id ? hint?.action : undefined;
  const accusing = action?.kind.case === "accuse";
  const footer = action && (
    <>
      {accusing && <p>A wrong accusation puts you out.</p>}
      <Button kind={accusing ? "danger" : "primary"} onClick={() => act(action)}>
        {accusing ? "Yes, accuse" : "Do that"}
      </Button>
    </>
  );
  return (
    <>
      <Button icon="hint" label="Hint" onClick={ask} />
      {action && (
        <Dialog title="Hint" onClose={() => setHint(undefined)} footer={footer}>
          <p class="advice">{describe(action, words).replace(/[^?]$/, "$&.")}</p>
          <p>{hint?.reason}</p>
        </Dialog>
      )}
    </>
  );
}
