import { computed, signal } from "@preact/signals";
import { stored } from "../browser/stored";

export interface Guest {
  token: string;
  id: string;
  name: string;
}

export const savedGuest = stored<Guest | null>("guest", null);

/** A token that the server refused. It stays saved until a new sign-in, in case of a restore. */
export const refusedToken = signal("");

export const guest = computed(() =>
  savedGuest.value?.token === refusedToken.value ? null : savedGuest.value,
);
