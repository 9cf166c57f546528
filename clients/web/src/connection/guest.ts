import { computed, signal } from "@preact/signals";
import { stored } from "../browser/stored";
import { Reason } from "../gen/clueless/v1/refusal_pb";
import type { Player } from "../gen/clueless/v1/service_pb";
import type { Refused } from "./refused";

/** Whoever is signed in, with or without an account. */
export interface Guest {
  token: string;
  id: string;
  name: string;
  /** Earlier versions did not save this. */
  account?: boolean;
}

/** The answer to any call that gives a token. */
export interface Welcome {
  token: string;
  player?: Player;
}

export const savedGuest = stored<Guest | null>("guest", null);

/** The account's name outlasts its token, so that its owner is asked to log in again. */
export const lastAccount = stored("account", "");

/** A token that the server refused. It stays saved until a new sign-in, in case of a restore. */
export const refusedToken = signal("");

export const ban = signal<{ token: string; message: string } | undefined>(undefined);

/** A recovery code that the player has yet to put somewhere safe. It is never stored. */
export const newRecoveryCode = signal("");

export const guest = computed(() =>
  savedGuest.value?.token === refusedToken.value ? null : savedGuest.value,
);

export function signInAs({ token, player }: Welcome): void {
  const { id = "", name = "", account = false } = player ?? {};
  lastAccount.set(account ? name : "");
  savedGuest.set({ token, id, name, account });
}

/** Saves what the server now says of the player. Returns whether their name has changed. */
export function updateGuest(player: Player | undefined): boolean {
  const saved = savedGuest.value;
  if (!saved || saved.id !== player?.id) return false;
  const renamed = saved.name !== player.name;
  if (renamed || !!saved.account !== player.account) signInAs({ token: saved.token, player });
  return renamed;
}

/** Notes a refusal that means that a token is of no more use. */
export function noteRefusal(token: string, { reason, message }: Refused): void {
  if (reason === Reason.BAD_TOKEN) refusedToken.value = token;
  if (reason === Reason.BANNED) ban.value = { token, message };
}
