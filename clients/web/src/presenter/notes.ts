// The server tidies spaces and accents, which must not make a line look edited.
const tidied = (line: string) => line.normalize("NFC").replace(/\s+/g, " ").trim();
const linesOf = (text: string) => new Set(text.split("\n").map(tidied));

/** Combines two edits of the same notes, line by line. No line that either side wrote is lost. */
export function combine(base: string, mine: string, theirs: string): string {
  const [inBase, inMine, inTheirs] = [linesOf(base), linesOf(mine), linesOf(theirs)];
  const theyRemoved = (line: string) => line !== "" && inBase.has(line) && !inTheirs.has(line);
  const theyAdded = (line: string) => line !== "" && !inBase.has(line) && !inMine.has(line);
  return [
    ...mine.split("\n").filter((line) => !theyRemoved(tidied(line))),
    ...theirs.split("\n").filter((line) => theyAdded(tidied(line))),
  ].join("\n");
}
