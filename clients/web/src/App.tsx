import { path } from "./browser/router";
import { retryingBecause } from "./connection/api";
import { ban, type Guest, guest, newRecoveryCode } from "./connection/guest";
import { type Route, routeOf } from "./presenter/routes";
import { Banned } from "./screens/Banned";
import { GameReplay } from "./screens/ending/ReplayScreen";
import { Home } from "./screens/home/Home";
import { SignIn } from "./screens/home/SignIn";
import { RecoveryCode } from "./screens/RecoveryCode";
import { Stopped } from "./screens/Stopped";
import { TableScreen } from "./screens/table/TableScreen";
import { lazy } from "./widgets/lazy";
import { Toasts } from "./widgets/Toasts";

const Companion = lazy(async () => (await import("./screens/companion/Companion")).Companion);
const Puzzle = lazy(async () => (await import("./screens/puzzle/PuzzleScreen")).PuzzleScreen);
const club = () => import("./screens/club");
const Account = lazy(async () => (await club()).AccountScreen);
const DeviceLink = lazy(async () => (await club()).LinkScreen);
const Leaderboard = lazy(async () => (await club()).LeaderboardScreen);
const Profile = lazy(async () => (await club()).ProfileScreen);
const Leagues = lazy(async () => (await club()).LeaguesScreen);
const League = lazy(async () => (await club()).LeagueScreen);
const LeagueReplay = lazy(async () => (await club()).LeagueReplay);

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
  // The code is shown only once, so not even the back button may take it away.
  if (newRecoveryCode.value) return <RecoveryCode />;
  const route = routeOf(path.value);
  if (!route) return <Stopped why="There is no page at this address." />;
  if (route.page === "link") return <DeviceLink />;
  if (!guest.value) return <SignIn route={route} />;
  if (ban.value?.token === guest.value.token) return <Banned why={ban.value.message} />;
  return <SignedIn key={guest.value.id} route={route} guest={guest.value} />;
}

function SignedIn({ route, guest }: { route: Route; guest: Guest }) {
  switch (route.page) {
    case "game":
      return <TableScreen key={route.code} code={route.code} guest={guest} />;
    case "replay":
      return <GameReplay key={route.code} code={route.code} />;
    case "notepad":
      return <Companion />;
    case "puzzle":
      return <Puzzle key={route.id} id={route.id} />;
    case "account":
      return <Account guest={guest} />;
    case "leaderboard":
      return <Leaderboard guest={guest} />;
    case "profile":
      return <Profile key={route.id} id={route.id} guest={guest} />;
    case "leagues":
      return <Leagues guest={guest} />;
    case "league":
      return <League key={route.id} id={route.id} invitation={route.invitation} guest={guest} />;
    case "league-replay":
      return <LeagueReplay key={`${route.id} ${route.code}`} id={route.id} code={route.code} />;
    default:
      return <Home guest={guest} />;
  }
}
