import { expect, test } from "vitest";
import { leaguePathIn, routeOf } from "./routes";

test.each([
  ["/g/ab3-k9x/", { page: "game", code: "AB3K9X" }],
  ["/g/AB3K9X/replay", { page: "replay", code: "AB3K9X" }],
  ["/puzzle", { page: "puzzle", id: "" }],
  ["/account/", { page: "account" }],
  ["/p/Ann%20Lee", { page: "profile", id: "Ann Lee" }],
  ["/p/100%", { page: "profile", id: "100%" }],
  ["/l/ID", { page: "league", id: "ID", invitation: "" }],
  ["/l/ID/SECRET", { page: "league", id: "ID", invitation: "SECRET" }],
  ["/l/ID/replay/AB3K9X", { page: "league-replay", id: "ID", code: "AB3K9X" }],
])("%s names a screen", (path, route) => expect(routeOf(path)).toEqual(route));

test.each(["/g", "/g/--", "/g/AB3K9X/more", "/p", "/l/", "/l/ID/a/b", "/account/1", "/nowhere"])(
  "%s names none",
  (path) => expect(routeOf(path)).toBeUndefined(),
);

test("a league's link is found in a pasted message", () => {
  expect(leaguePathIn("Come! http://10.0.0.2:7350/l/ID/SECRET.")).toBe("/l/ID/SECRET");
  expect(leaguePathIn("http://10.0.0.2:7350/g/AB3K9X")).toBeUndefined();
});
