import { useState } from "preact/hooks";
import { deviceLabel } from "../../../browser/device";
import { accounts } from "../../../connection/club";
import { newRecoveryCode } from "../../../connection/guest";
import { Form, TextField } from "../../../widgets/Form";
import type { NameProps } from "../../home/SignIn";
import { NewPassword } from "./passwords";

export function LogIn({ name, onName, onWelcome }: NameProps) {
  const [password, setPassword] = useState("");
  const logIn = () => accounts.logIn({ name, password, device: deviceLabel() }).then(onWelcome);
  return (
    <Form verb="Log in" look="primary large" onSubmit={logIn}>
      <TextField label="Your name" kind="username" value={name} onInput={onName} />
      <TextField label="Password" kind="current-password" value={password} onInput={setPassword} />
    </Form>
  );
}

export function Recover({ name, onName, onWelcome }: NameProps) {
  const [recoveryCode, setRecoveryCode] = useState("");
  const [newPassword, setNewPassword] = useState("");
  async function recover() {
    const answer = await accounts.recover({
      name,
      recoveryCode,
      newPassword,
      device: deviceLabel(),
    });
    newRecoveryCode.value = answer.recoveryCode;
    onWelcome(answer);
  }
  return (
    <Form verb="Set the password" look="primary large" onSubmit={recover}>
      <TextField label="Your name" kind="username" value={name} onInput={onName} />
      <TextField
        label="Recovery code"
        kind="code"
        help="You were shown it when you last set a password. Using it signs your other devices out."
        value={recoveryCode}
        onInput={setRecoveryCode}
      />
      <NewPassword value={newPassword} onInput={setNewPassword} />
    </Form>
  );
}
