import { useEffect, useState } from "preact/hooks";
import { deviceLabel } from "../../../browser/device";
import { go } from "../../../browser/router";
import { useTitle } from "../../../browser/title";
import { accounts } from "../../../connection/club";
import { guest, signInAs, type Welcome } from "../../../connection/guest";
import { refusalIn } from "../../../connection/refused";
import { Pending } from "../../../widgets/answer";
import { Button } from "../../../widgets/Button";
import { Form, TextField } from "../../../widgets/Form";
import { Page } from "../../../widgets/Page";
import { tell } from "../../../widgets/Toasts";

/** Takes a code, or the whole link that ends in one. */
function redeem(typed: string): Promise<Welcome> {
  const deviceCode = typed.slice(typed.lastIndexOf("#") + 1);
  return accounts.useDeviceCode({ deviceCode, device: deviceLabel() });
}

/** Ends a token that this browser will not keep. If that fails, its owner can still end it. */
function discard(token: string): void {
  accounts.signOut({}, { headers: { Authorization: `Bearer ${token}` } }).catch(() => {});
}

export function DeviceCodeForm({ onWelcome }: { onWelcome(welcome: Welcome): void }) {
  const [typed, setTyped] = useState("");
  return (
    <Form verb="Use the code" look="primary large" onSubmit={() => redeem(typed).then(onWelcome)}>
      <TextField
        label="Device code"
        kind="code"
        help="On the device where you are signed in, open “Your account” and choose “Add a device”."
        value={typed}
        onInput={setTyped}
      />
    </Form>
  );
}

/** Signs this browser in with the one-time code in its address. */
export function LinkScreen() {
  useTitle("Sign this device in");
  const [busy, setBusy] = useState(location.hash.length > 1);
  const [problem, setProblem] = useState("");
  const [offered, setOffered] = useState<Welcome>();

  function accept(welcome: Welcome) {
    const replaced = guest.value;
    signInAs(welcome);
    if (replaced) discard(replaced.token);
    tell(`You are signed in as ${welcome.player?.name}.`);
    go("/", { replace: true });
  }

  function decline(welcome: Welcome) {
    discard(welcome.token);
    go("/", { replace: true });
  }

  function onWelcome(welcome: Welcome) {
    if (guest.value && guest.value.id !== welcome.player?.id) setOffered(welcome);
    else accept(welcome);
  }

  useEffect(() => {
    function takeCode() {
      const code = location.hash.slice(1);
      if (!code) return;
      history.replaceState(null, "", location.pathname);
      setBusy(true);
      redeem(code)
        .then(onWelcome, (error) => setProblem(refusalIn(error).message))
        .finally(() => setBusy(false));
    }
    takeCode();
    addEventListener("hashchange", takeCode);
    return () => removeEventListener("hashchange", takeCode);
  }, []);

  const present = guest.value;
  return (
    <Page title="Sign this device in" class="club narrow">
      <div class="panel stack">
        {busy ? (
          <Pending />
        ) : offered ? (
          <>
            <h2>
              Sign in as <bdi>{offered.player?.name}</bdi>?
            </h2>
            <p role="alert">
              This browser is signed in as <bdi>{present?.name}</bdi>, who would be signed out.{" "}
              {!present?.account &&
                "That is a guest, whose seats and record are lost unless another device has them."}
            </p>
            <Button kind="primary" onClick={() => decline(offered)}>
              Stay as I am
            </Button>
            <Button class="grave" onClick={() => accept(offered)}>
              Change player
            </Button>
          </>
        ) : (
          <>
            {problem && (
              <p class="problem" role="alert">
                {problem}
              </p>
            )}
            <DeviceCodeForm onWelcome={onWelcome} />
          </>
        )}
      </div>
    </Page>
  );
}
