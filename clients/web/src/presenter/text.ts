/** Joins items as in "a, b and c". */
export function listed(items: readonly string[], last = "and"): string {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}`;
}

export function counted(number: number, noun: string): string {
  return number === 1 ? `1 ${noun}` : `${number} ${noun}s`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function indefinite(noun: string): string {
  return /^[aeiou]/i.test(noun) ? `an ${noun}` : `a ${noun}`;
}

const UNITS = [
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
] as const;

export function duration(seconds: number): string {
  for (const [unit, size] of UNITS) {
    if (seconds >= size && (seconds % size === 0 || seconds >= 3 * size)) {
      return counted(Math.round(seconds / size), unit);
    }
  }
  return counted(seconds, "second");
}

/** Writes the time left on a clock: "2:05", or "5 hours" when seconds do not matter. */
export function countdown(seconds: number): string {
  if (seconds >= 3_600) return duration(Math.round(seconds / 3_600) * 3_600);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Finds the game's code in a pasted link, or in a code typed with spaces or dashes. */
export function codeIn(typed: string): string {
  const code = /\/g\/([^/?#\s]+)/.exec(typed)?.[1] ?? typed;
  return code.replace(/[^a-z0-9]/gi, "").toUpperCase();
}
