import { useState } from "preact/hooks";
import { accounts } from "../../../connection/club";
import { type Guest, newRecoveryCode, updateGuest } from "../../../connection/guest";
import { Button } from "../../../widgets/Button";
import { Dialog } from "../../../widgets/Dialog";
import { Form, TextField } from "../../../widgets/Form";

export function NewPassword(props: { value: string; onInput(value: string): void }) {
  return (
    <TextField label="New password" kind="new-password" help="At least 8 characters." {...props} />
  );
}

export function ClaimForm({ guest }: { guest: Guest }) {
  const [name, setName] = useState(guest.name);
  const [password, setPassword] = useState("");
  async function claim() {
    const { player, recoveryCode } = await accounts.register({ name, password });
    newRecoveryCode.value = recoveryCode;
    updateGuest(player);
  }
  return (
    <Form verb="Claim this name" onSubmit={claim}>
      <p>
        A password makes you an account. You keep your games and your record, and can log in on any
        device, play rated games and organise leagues.
      </p>
      <TextField label="Your name" kind="username" value={name} onInput={setName} />
      <NewPassword value={password} onInput={setPassword} />
    </Form>
  );
}

/** Lets a guest claim a name without leaving the page that needs an account. */
export function ClaimButton({ guest }: { guest: Guest }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon="person" onClick={() => setOpen(true)}>
        Claim your name
      </Button>
      {open && (
        <Dialog title="Claim your name" onClose={() => setOpen(false)}>
          <ClaimForm guest={guest} />
        </Dialog>
      )}
    </>
  );
}

export function ChangePasswordForm({ guest }: { guest: Guest }) {
  const [password, setPassword] = useState("");
  const [newPassword, setNewPassword] = useState("");
  async function change() {
    newRecoveryCode.value = (await accounts.changePassword({ password, newPassword })).recoveryCode;
  }
  return (
    <Form verb="Change the password" look="plain" onSubmit={change}>
      <p>A change gives you a new recovery code, and signs your other devices out.</p>
      {/* A password manager reads this to know whose password has changed. */}
      <input hidden readOnly autocomplete="username" value={guest.name} />
      <TextField
        label="Current password"
        kind="current-password"
        value={password}
        onInput={setPassword}
      />
      <NewPassword value={newPassword} onInput={setNewPassword} />
    </Form>
  );
}
