import { type Signal, signal } from "@preact/signals";

export interface Stored<T> {
  readonly value: T;
  set(value: T): void;
}

const known = new Map<string, { state: Signal<unknown>; initial: unknown }>();

/** A value that survives a reload and is shared by all tabs. Reading it subscribes to it. */
export function stored<T>(name: string, initial: T): Stored<T> {
  const key = `clueless.${name}`;
  const entry = known.get(key) ?? { state: signal(read(key) ?? initial), initial };
  known.set(key, entry);
  return {
    get value() {
      return entry.state.value as T;
    },
    set(value) {
      entry.state.value = value;
      try {
        if (value === initial) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
      } catch {
        // A browser that forbids storage still keeps the value until the page closes.
      }
    },
  };
}

function read(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

globalThis.addEventListener?.("storage", ({ key }) => {
  const entry = key && known.get(key);
  if (entry) entry.state.value = read(key) ?? entry.initial;
});
