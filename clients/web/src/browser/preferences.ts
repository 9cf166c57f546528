import { effect } from "@preact/signals";
import { stored } from "./stored";

export const theme = stored<"auto" | "light" | "dark">("theme", "auto");
export const soundOn = stored("sound", true);
export const endIdleTurns = stored("end-idle-turns", false);
export const lastEdition = stored("edition", "");

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
