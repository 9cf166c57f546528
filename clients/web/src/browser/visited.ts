// Each tab has its own list, so that a forgotten tab cannot go to a game instead of the one in use.
const inMemory = new Set<string>();
const keyOf = (code: string) => `clueless.visited.${code}`;

/** Notes that this tab has been taken to a game, or has shown it. */
export function markVisited(code: string): void {
  inMemory.add(code);
  try {
    sessionStorage.setItem(keyOf(code), "1");
  } catch {
    // A browser that forbids storage still remembers until the page closes.
  }
}

export function wasVisited(code: string): boolean {
  try {
    return inMemory.has(code) || sessionStorage.getItem(keyOf(code)) !== null;
  } catch {
    return false;
  }
}
