import { path } from "./browser/router";
import { retryingBecause } from "./connection/api";
import { guest } from "./connection/guest";
import { codeIn } from "./presenter/text";
import { ReplayScreen } from "./screens/ending/ReplayScreen";
import { Home } from "./screens/home/Home";
import { SignIn } from "./screens/home/SignIn";
import { Stopped } from "./screens/Stopped";
import { TableScreen } from "./screens/table/TableScreen";
import { lazy } from "./widgets/lazy";
import { Toasts } from "./widgets/Toasts";

const Companion = lazy(async () => (await import("./screens/companion/Companion")).Companion);
const Puzzle = lazy(async () => (await import("./screens/puzzle/PuzzleScreen")).PuzzleScreen);

export function App() {
  return (
    <>
      <Screen />
      <div role="status">
        {retryingBecause.value && <p class="banner">{retryingBecause.value} Trying again…</p>}
      </div>
      <Toasts />
    </>
  );
}

function Screen() {
  const [, typed, replay] = /^\/g\/([^/]+)(\/replay)?\/?$/.exec(path.value) ?? [];
  const code = codeIn(typed ?? "");
  const companion = /^\/notepad\/?$/.test(path.value);
  const [puzzle, id = ""] = /^\/puzzle(?:\/([^/]+))?\/?$/.exec(path.value) ?? [];
  const known = code || companion || puzzle || path.value === "/";
  if (!known) return <Stopped why="There is no page at this address." />;
  if (!guest.value) return <SignIn code={code} join={!replay} />;
  if (companion) return <Companion />;
  if (puzzle) return <Puzzle key={id} id={id} />;
  const key = `${guest.value.id} ${code}`;
  if (!code) return <Home key={key} guest={guest.value} />;
  if (replay) return <ReplayScreen key={key} code={code} />;
  return <TableScreen key={key} code={code} guest={guest.value} />;
}
