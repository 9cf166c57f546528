import { signal } from "@preact/signals";

export const path = signal(location.pathname);

addEventListener("popstate", () => {
  path.value = location.pathname;
});

export function go(to: string, { replace = false } = {}): void {
  if (replace) history.replaceState(null, "", to);
  else history.pushState(null, "", to);
  path.value = location.pathname;
  scrollTo(0, 0);
}

export function gamePath(code: string): string {
  return `/g/${code}`;
}

export function profilePath(playerId: string): string {
  return `/p/${playerId}`;
}

export function leaguePath(id: string): string {
  return `/l/${id}`;
}

export function leagueReplayPath(id: string, code: string): string {
  return `${leaguePath(id)}/replay/${code}`;
}
