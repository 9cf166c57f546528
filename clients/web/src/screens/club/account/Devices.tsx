import { useState } from "preact/hooks";
import { go } from "../../../browser/router";
import { accounts } from "../../../connection/club";
import { type Guest, savedGuest } from "../../../connection/guest";
import type { Device, MakeDeviceCodeResponse } from "../../../gen/clueless/v1/account_pb";
import { dateText } from "../../../presenter/records";
import { duration } from "../../../presenter/text";
import { Button } from "../../../widgets/Button";
import { Dialog } from "../../../widgets/Dialog";
import { SharedLink } from "../../../widgets/SharedLink";
import { OfferButtons } from "../../table/OfferButtons";
import type { Offer } from "../../table/offers";

interface Props {
  devices: Device[];
  guest: Guest;
  onChange(): void;
}

async function signOut(): Promise<void> {
  await accounts.signOut({});
  savedGuest.set(null);
  go("/", { replace: true });
}

function signOutOffers({ devices, guest, onChange }: Props): Offer[] {
  const others = {
    label: "Sign out all other devices",
    warning: "Only this browser stays signed in.",
    run: () => accounts.signOut({ others: true }).then(onChange),
  };
  const asGuest =
    devices.length > 1
      ? "A guest cannot log in. Only a code from one of your other devices can bring you back."
      : "A guest cannot log in again, so you will lose your seats and your record for good. To keep them, claim your name first.";
  const own = {
    label: "Sign out",
    warning: guest.account ? "You can log in again with your name and password." : asGuest,
    run: signOut,
  };
  return devices.length > 1 ? [others, own] : [own];
}

export function Devices(props: Props) {
  const { devices, onChange } = props;
  const [made, setMade] = useState<MakeDeviceCodeResponse>();
  function closeCode() {
    setMade(undefined);
    onChange();
  }
  return (
    <section class="panel">
      <h2>Devices</h2>
      <ul class="rows">
        {devices.map(({ id, label, sinceMs, current }) => (
          <li key={id}>
            <div>
              <bdi>{label || "A device"}</bdi> {current && <span class="badge">this one</span>}
              {sinceMs > 0 && <span class="help">Since {dateText(sinceMs)}</span>}
            </div>
            {!current && (
              <Button onClick={() => accounts.signOut({ deviceId: id }).then(onChange)}>
                Sign out
                <span class="unseen"> {label || "a device"}</span>
              </Button>
            )}
          </li>
        ))}
      </ul>
      <div class="menu">
        <Button icon="plus" onClick={() => accounts.makeDeviceCode({}).then(setMade)}>
          Add a device
        </Button>
        <OfferButtons offers={signOutOffers(props)} />
      </div>
      {made && (
        <Dialog title="Add a device" onClose={closeCode}>
          <SharedLink
            path={`/link#${made.deviceCode}`}
            label="Sign-in link"
            help="Scan the picture with your other device, or choose “I have a device code” there and type this code."
          />
          <p class="code long">{made.deviceCode}</p>
          <p>
            It works once, within {duration(made.seconds)}.{" "}
            <strong>Whoever uses it is signed in as you,</strong> so give it to nobody.
          </p>
        </Dialog>
      )}
    </section>
  );
}
