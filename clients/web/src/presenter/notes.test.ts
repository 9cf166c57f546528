import { expect, test } from "vitest";
import { combine } from "./notes";

test.each([
  ["nobody else wrote", "a", "a\n\nb ", "a", "a\n\nb "],
  ["both added a line", "a", "a\nmine", "a\ntheirs", "a\nmine\ntheirs"],
  ["both changed one line", "a", "a mine", "a theirs", "a mine\na theirs"],
  ["each removed a line", "a\nb\nc", "b\nc", "a\nb", "b"],
  ["the server tidied what I saved", "a  b ", "a  b c", "a b", "a  b c"],
])("notes are combined when %s", (_, base, mine, theirs, combined) => {
  expect(combine(base, mine, theirs)).toBe(combined);
});
