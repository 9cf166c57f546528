import { useRef, useState } from "preact/hooks";
import { deviceLabel } from "../../browser/device";
import { useTitle } from "../../browser/title";
import { api } from "../../connection/api";
import { lastAccount, savedGuest, signInAs, type Welcome } from "../../connection/guest";
import type { Route } from "../../presenter/routes";
import { Wording } from "../../presenter/wording";
import { useAnswer } from "../../widgets/answer";
import { Button } from "../../widgets/Button";
import { CardRow } from "../../widgets/Cards";
import { Form, TextField } from "../../widgets/Form";
import { lazy } from "../../widgets/lazy";
import { Rules } from "../Rules";
import { joinOnArrival } from "../table/arrival";
import { Masthead } from "./Masthead";

const LogIn = lazy(async () => (await import("../club")).LogIn);
const Recover = lazy(async () => (await import("../club")).Recover);
const DeviceCodeForm = lazy(async () => (await import("../club")).DeviceCodeForm);

const WAYS = {
  guest: { title: "Welcome, detective", button: "Play as a guest" },
  password: { title: "Log in to your account", button: "I have an account" },
  recovery: { title: "Recover your account", button: "I forgot my password" },
  device: { title: "Come from another device", button: "I have a device code" },
};
type Way = keyof typeof WAYS;

const OTHER_WAYS: Record<Way, Way[]> = {
  guest: ["password", "device"],
  password: ["recovery", "device", "guest"],
  recovery: ["password"],
  device: ["password", "guest"],
};

export interface NameProps {
  name: string;
  onName(name: string): void;
  onWelcome(welcome: Welcome): void;
}

function offeredName(): string {
  const inLink = new URLSearchParams(location.hash.slice(1)).get("name");
  return lastAccount.value || (inLink ?? savedGuest.value?.name ?? "");
}

function invitedTo(route: Route): string {
  if (route.page === "game") return `game ${route.code}`;
  return route.page === "league" && route.invitation ? "a league" : "";
}

/** Asks for a name, or for an account. Whoever came by a game's invitation is then seated. */
export function SignIn({ route }: { route: Route }) {
  const invited = invitedTo(route);
  useTitle(invited && "You are invited");
  const edition = useAnswer(() => api.listEditions({})).value?.editions[0];
  const [way, setWay] = useState<Way>(lastAccount.value ? "password" : "guest");
  const [name, onName] = useState(offeredName);
  const [showRules, setShowRules] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);

  function onWelcome(welcome: Welcome) {
    if (route.page === "game") joinOnArrival(route.code);
    history.replaceState(null, "", location.pathname + location.search);
    signInAs(welcome);
  }

  function choose(other: Way) {
    setWay(other);
    heading.current?.focus();
  }

  const shared = { name, onName, onWelcome };
  const words = edition && new Wording(edition);
  return (
    <main class="sign-in">
      <div class="fan" aria-hidden="true">
        {words && (
          <CardRow
            cards={words.kinds.flatMap((k) => k.cards.slice(0, 1))}
            words={words}
            size="medium"
          />
        )}
      </div>
      <Masthead />
      <div class="panel stack">
        <h2 ref={heading} tabIndex={-1}>
          {invited && way === "guest" ? `You are invited to ${invited}` : WAYS[way].title}
        </h2>
        {invited && way !== "guest" && <p class="help">You are invited to {invited}.</p>}
        {savedGuest.value && (
          <p class="problem">
            {savedGuest.value.account
              ? "This browser has been signed out of your account. Log in again."
              : "This server no longer knows you. Sign in again as a new guest, or log in."}
          </p>
        )}
        {way === "guest" && (
          <GuestForm {...shared} verb={route.page === "game" ? "Take a seat" : "Come in"} />
        )}
        {way === "password" && <LogIn {...shared} />}
        {way === "recovery" && <Recover {...shared} />}
        {way === "device" && <DeviceCodeForm onWelcome={onWelcome} />}
        <div class="other-ways">
          {OTHER_WAYS[way].map((other) => (
            <Button key={other} kind="quiet" onClick={() => choose(other)}>
              {WAYS[other].button}
            </Button>
          ))}
        </div>
      </div>
      <Button kind="quiet" icon="book" onClick={() => setShowRules(true)}>
        How to play
      </Button>
      {showRules && <Rules of={{ edition: "" }} onClose={() => setShowRules(false)} />}
    </main>
  );
}

function GuestForm({ name, onName, onWelcome, verb }: NameProps & { verb: string }) {
  const info = useAnswer(() => api.getServerInfo({}));
  const [password, setPassword] = useState("");
  const signIn = () => api.signIn({ name, password, device: deviceLabel() }).then(onWelcome);
  return (
    <Form verb={verb} look="primary large" onSubmit={signIn}>
      <TextField
        label="Your name"
        kind="username"
        value={name}
        onInput={onName}
        help={
          lastAccount.value
            ? "A guest is a new player, without your account's games and ratings."
            : "A name is all you need. This browser remembers you."
        }
      />
      {info.value?.needsPassword && (
        <TextField
          label="The server's password"
          kind="current-password"
          value={password}
          onInput={setPassword}
        />
      )}
    </Form>
  );
}
