import { createClient, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { signal } from "@preact/signals";
import { Reason } from "../gen/clueless/v1/refusal_pb";
import { GameService } from "../gen/clueless/v1/service_pb";
import { guest, refusedToken } from "./guest";
import { refusalIn } from "./refused";
import { newRequestId, retryDelay, sleep } from "./retries";

const ATTEMPT_MS = 15_000;
const RETRY_FOR_MS = 45_000;

/** Why a call is being retried, or empty if none is. */
export const retryingBecause = signal("");

const authorise: Interceptor = (next) => async (request) => {
  const token = guest.peek()?.token;
  if (token) request.header.set("Authorization", `Bearer ${token}`);
  try {
    return await next(request);
  } catch (error) {
    if (token && refusalIn(error).reason === Reason.BAD_TOKEN) refusedToken.value = token;
    throw error;
  }
};

/** Sends every attempt with one request id, so that the server carries the request out once. */
const retry: Interceptor = (next) => async (request) => {
  if ("requestId" in request.message) request.message.requestId ||= newRequestId();
  const giveUpAt = Date.now() + RETRY_FOR_MS;
  let failures = 0;
  try {
    for (; ; failures++) {
      try {
        return await next({ ...request, signal: AbortSignal.timeout(ATTEMPT_MS) });
      } catch (error) {
        const refused = refusalIn(error);
        if (!refused.retryable || Date.now() > giveUpAt) throw refused;
        if (failures > 0) retryingBecause.value = refused.message;
      }
      await sleep(retryDelay(failures));
    }
  } finally {
    if (failures > 0) retryingBecause.value = "";
  }
};

/** The server that served this page. Pass what a call throws to `refusalIn`. */
export const api = createClient(
  GameService,
  createConnectTransport({ baseUrl: "/", useBinaryFormat: true, interceptors: [authorise, retry] }),
);
