import { Code, ConnectError } from "@connectrpc/connect";
import { Reason, RefusalSchema } from "../gen/clueless/v1/refusal_pb";

/** A request that was not carried out. Its message is a sentence for the player. */
export class Refused extends Error {
  constructor(
    readonly reason: Reason,
    message: string,
  ) {
    super(message);
  }

  get retryable(): boolean {
    return [Reason.UNAVAILABLE, Reason.RATE_LIMITED, Reason.SERVER_FULL].includes(this.reason);
  }
}

export function unreachable(): Refused {
  return new Refused(Reason.UNAVAILABLE, "The server cannot be reached. Check your connection.");
}

// A failed fetch, a time-out or a proxy's error page has one of these codes, and no Refusal.
const NO_ANSWER = [Code.Unknown, Code.Unavailable, Code.Canceled, Code.DeadlineExceeded];

export function refusalIn(error: unknown): Refused {
  if (error instanceof Refused) return error;
  const failure = ConnectError.from(error);
  if (failure.cause instanceof Refused) return failure.cause;
  const [refusal] = failure.findDetails(RefusalSchema);
  if (refusal) return new Refused(refusal.reason, refusal.message);
  if (NO_ANSWER.includes(failure.code)) return unreachable();
  return new Refused(Reason.UNSPECIFIED, `The server refused that: ${failure.rawMessage}`);
}
