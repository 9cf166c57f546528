import { toJsonString } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { download } from "../../../browser/download";
import { go } from "../../../browser/router";
import { accounts } from "../../../connection/club";
import { type Guest, lastAccount, savedGuest } from "../../../connection/guest";
import { ExportDataResponseSchema } from "../../../gen/clueless/v1/account_pb";
import { Button } from "../../../widgets/Button";
import { Dialog } from "../../../widgets/Dialog";
import { Form, TextField } from "../../../widgets/Form";
import { tell } from "../../../widgets/Toasts";

async function exportData(): Promise<void> {
  const style = { prettySpaces: 2, useProtoFieldName: true, alwaysEmitImplicit: true };
  const json = toJsonString(ExportDataResponseSchema, await accounts.exportData({}), style);
  download("clueless-data.json", "application/json", `${json}\n`);
}

/** Exports or deletes all that the server keeps about the player. */
export function OwnData({ guest }: { guest: Guest }) {
  const [deleting, setDeleting] = useState(false);
  return (
    <section class="panel">
      <h2>Your data</h2>
      <div class="menu">
        <Button icon="download" onClick={exportData}>
          Download my data
        </Button>
        <Button class="grave" onClick={() => setDeleting(true)}>
          Delete my data
        </Button>
      </div>
      {deleting && (
        <Dialog title="Delete your data?" onClose={() => setDeleting(false)}>
          <DeleteForm guest={guest} />
        </Dialog>
      )}
    </section>
  );
}

function DeleteForm({ guest }: { guest: Guest }) {
  const [password, setPassword] = useState("");
  async function remove() {
    await accounts.deleteAccount({ password });
    lastAccount.set("");
    savedGuest.set(null);
    go("/", { replace: true });
    tell("Your data is deleted.");
  }
  return (
    <Form verb="Delete for good" look="danger" onSubmit={remove}>
      <p>
        You leave your games and leagues, and lose your name, record and ratings on every device.
        This cannot be undone.
      </p>
      {guest.account && (
        <TextField
          label="Password"
          kind="current-password"
          value={password}
          onInput={setPassword}
        />
      )}
    </Form>
  );
}
