import { expect, test } from "vitest";
import { headings, tableNotes, withLine } from "./table-notes";

test("a line is added, replaced or removed by its number", () => {
  expect(withLine("a\nb", 0, "c")).toBe("a\nb\nc");
  expect(withLine("a\nb", 1, "c")).toBe("c\nb");
  expect(withLine("a\nb\nc", 2, "")).toBe("a\nc");
});

test.each(["Bo Cy Di", "Bo, Cy and Di", " Bo,Cy, Di, "])(
  "the others can be typed as %s",
  (others) => {
    const deal = { edition: "", hand: ["rope"], faceUp: [], sizes: "", everyoneShows: false };
    expect(headings({ ...deal, me: "Ann Lee", others })).toBe(
      "players: Ann Lee, Bo, Cy, Di\nme: Ann Lee\nhand: rope",
    );
  },
);

test("undo brings back the game before a new one", () => {
  tableNotes.write("first\r\ngame\n", "big-bang");
  expect(tableNotes.canUndo).toBe(false);
  tableNotes.write("");
  tableNotes.write("second", "clue-less");
  tableNotes.undo();
  expect(tableNotes.current).toEqual({ edition: "big-bang", text: "first\ngame" });
});
