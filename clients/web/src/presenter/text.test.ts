import { expect, test } from "vitest";
import { codeIn, countdown } from "./text";

test.each(["ab3-k9x", " AB3 K9X ", "http://10.0.0.2:7350/g/AB3K9X#name=Bo", "/g/ab3k9x/replay"])(
  "%s names the game",
  (typed) => expect(codeIn(typed)).toBe("AB3K9X"),
);

test("a clock shows seconds only while they matter", () => {
  expect([5, 125, 7_300, 172_000].map(countdown)).toEqual(["0:05", "2:05", "2 hours", "2 days"]);
});
