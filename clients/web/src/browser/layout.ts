import { computed, type ReadonlySignal, signal } from "@preact/signals";

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

const two = media("(min-width: 860px), (min-width: 600px) and (orientation: landscape)");
const three = media("(min-width: 1200px) and (min-height: 600px)");

/** How many columns the game screen has room for. */
export const columns = computed(() => (three.value ? 3 : two.value ? 2 : 1));

/** There is room for whole cards beneath the board. */
export const tall = media("(min-height: 800px)");
