const KEPT_MS = 60_000;

/** Saves text as a file on the player's device. */
export function download(name: string, type: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  // Safari reads the file only after the player has agreed to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}
