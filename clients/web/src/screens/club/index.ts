/** All that the rest of the page loads lazily from here, as one file. */

import "./club.css";

export { AccountScreen } from "./account/AccountScreen";
export { DeviceCodeForm, LinkScreen } from "./account/LinkScreen";
export { LogIn, Recover } from "./account/LogIn";
export { LeagueReplay } from "./league/LeagueReplay";
export { LeagueScreen } from "./league/LeagueScreen";
export { LeaguesScreen } from "./league/LeaguesScreen";
export { NextRound } from "./league/NextRound";
export { LeaderboardScreen } from "./records/LeaderboardScreen";
export { PlayerCard } from "./records/PlayerCard";
export { ProfileScreen } from "./records/ProfileScreen";
