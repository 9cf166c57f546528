import { codeIn } from "./text";

export type Route =
  | { page: "home" | "notepad" | "account" | "link" | "leaderboard" | "leagues" }
  | { page: "game" | "replay"; code: string }
  | { page: "puzzle" | "profile"; id: string }
  | { page: "league"; id: string; invitation: string }
  | { page: "league-replay"; id: string; code: string };

const PLAIN = ["notepad", "account", "link", "leaderboard", "leagues"] as const;

/** Says which screen an address names, if any. */
export function routeOf(path: string): Route | undefined {
  if (path === "/") return { page: "home" };
  const [first, id = "", ...rest] = path.replace(/\/$/, "").split("/").slice(1);
  const [third = "", fourth = ""] = rest;
  const page = PLAIN.find((each) => each === first);
  if (page && !id) return { page };
  if (first === "puzzle" && !rest.length) return { page: "puzzle", id };
  if (!id) return undefined;
  if (first === "p" && !rest.length) return { page: "profile", id: decoded(id) };
  if (first === "g" && codeIn(id)) {
    if (!rest.length) return { page: "game", code: codeIn(id) };
    if (rest.join("/") === "replay") return { page: "replay", code: codeIn(id) };
  }
  if (first === "l" && rest.length < 2) return { page: "league", id, invitation: third };
  if (first === "l" && rest.length === 2 && third === "replay") {
    return { page: "league-replay", id, code: codeIn(fourth) };
  }
  return undefined;
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** Finds a league's address in a pasted link. */
export function leaguePathIn(typed: string): string | undefined {
  return /\/l\/\w+(\/[\w-]+)?/.exec(typed)?.[0];
}
