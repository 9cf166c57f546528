/** Chooses art for a card by the words in its id and name. */

export interface Named {
  id: string;
  name: string;
}

/**
 * Looks a card up in a table whose keys are lists of words, such as "kitchen galley".
 * The name is read from its end, where English puts the noun: a "Garden Library" is a library.
 */
export function byKeyword<T>(table: Record<string, T>, card: Named): T | undefined {
  const entries = Object.entries(table);
  const words = `${card.id} ${card.name}`.toLowerCase().split(/[^\p{L}]+/u);
  for (const word of [card.id, ...words.reverse()]) {
    const entry = entries.find(([keywords]) => keywords.split(" ").includes(word));
    if (entry) return entry[1];
  }
  return undefined;
}
