// Each browser also names those that it grew from, so the first match is the right one.
const BROWSERS = Object.entries({
  Edge: /Edg/,
  Opera: /OPR\//,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrom|CriOS/,
  Safari: /Safari/,
});

const SYSTEMS = Object.entries({
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux/,
});

/** What this browser is called in the player's list of devices, such as "Safari on iPhone". */
export function deviceLabel(agent = navigator.userAgent): string {
  const [browser = "A browser", system] = [BROWSERS, SYSTEMS].map(
    (names) => names.find(([, pattern]) => pattern.test(agent))?.[0],
  );
  return system ? `${browser} on ${system}` : browser;
}
