import { stored } from "../browser/stored";

/** The game in which the guide speaks, and the lessons that have been read. */
export const guided = stored("guided", { code: "", read: [] as string[] });
