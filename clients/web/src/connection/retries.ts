import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";

export function newRequestId(): string {
  return bytesToHex(randomBytes(12));
}

/** The wait before a retry. It is random so that a table's players do not all return at once. */
export function retryDelay(failures: number): number {
  return Math.min(3000, 200 * 2 ** failures) * (0.5 + Math.random() / 2);
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
