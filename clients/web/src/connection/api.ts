import { createClient, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { signal } from "@preact/signals";
import { GameService } from "../gen/clueless/v1/service_pb";
import { guest, noteRefusal } from "./guest";
import { refusalIn } from "./refused";
import { newRequestId, retryDelay, sleep } from "./retries";

const ATTEMPT_MS = 15_000;
const RETRY_FOR_MS = 45_000;

/** Why a call is being retried, or empty if none is. */
export const retryingBecause = signal("");

// A refusal of one of these is about whoever is coming in, not whoever is signed in already.
const GIVE_TOKENS = ["SignIn", "LogIn", "Recover", "UseDeviceCode"];

const authorise: Interceptor = (next) => async (request) => {
  const token = guest.peek()?.token;
  if (!token || request.header.has("Authorization") || GIVE_TOKENS.includes(request.method.name)) {
    return next(request);
  }
  request.header.set("Authorization", `Bearer ${token}`);
  try {
    return await next(request);
  } catch (error) {
    noteRefusal(token, refusalIn(error));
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
        const signal = AbortSignal.any([request.signal, AbortSignal.timeout(ATTEMPT_MS)]);
        return await next({ ...request, signal });
      } catch (error) {
        const refused = refusalIn(error);
        const over = request.signal.aborted || Date.now() > giveUpAt;
        if (!refused.retryable || over) throw refused;
        if (failures > 0) retryingBecause.value = refused.message;
      }
      await sleep(retryDelay(failures));
    }
  } finally {
    if (failures > 0) retryingBecause.value = "";
  }
};

export const transport = createConnectTransport({
  baseUrl: "/",
  useBinaryFormat: true,
  interceptors: [authorise, retry],
});

/** The server that served this page. Pass what a call throws to `refusalIn`. */
export const api = createClient(GameService, transport);
