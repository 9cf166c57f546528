import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import type { ActionSchema } from "../gen/clueless/v1/action_pb";
import { Reason } from "../gen/clueless/v1/refusal_pb";
import { PlayRequestSchema, PlayResponseSchema } from "../gen/clueless/v1/service_pb";
import type { Answer, Desk, News, Update, View } from "../gen/clueless/v1/view_pb";
import { Refused } from "./refused";
import { newRequestId, retryDelay } from "./retries";

// The server sends a heartbeat after 15 idle seconds.
const IDLE_MS = 20_000;
// A new socket, or one that owes an answer, is given less time. A move that is only slow gets a
// heartbeat within 6 seconds.
const ANSWER_MS = 8_000;

export type Move = MessageInitShape<typeof ActionSchema>;
type Request = MessageInitShape<typeof PlayRequestSchema>;

export interface Listener {
  /** Gets each update once, in order. */
  update(update: Update): void;
  caughtUp(view: View): void;
  desk(desk: Desk): void;
  lost(): void;
  /** The game was restored to an earlier state, so its updates will be sent again from the first. */
  rewound(): void;
  /** The game cannot be followed, and the stream has closed. */
  failed(refused: Refused): void;
}

interface Unanswered {
  request: Request;
  resolve(): void;
  reject(refused: Refused): void;
}

/** Follows one game over a WebSocket, across any number of reconnections. */
export class GameStream {
  private socket?: WebSocket;
  private seq = 0n;
  private live = false;
  private wasLive = false;
  private failures = 0;
  private heardAt = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private closed = false;
  private readonly unanswered = new Map<string, Unanswered>();

  constructor(
    private readonly code: string,
    private readonly openSocket: () => WebSocket,
    private readonly listener: Listener,
  ) {
    this.connect();
  }

  /** Answers a prompt exactly once, however often the socket breaks meanwhile. */
  act(prompt: number, action: Move): Promise<void> {
    const requestId = newRequestId();
    const request: Request = { kind: { case: "act", value: { requestId, prompt, action } } };
    return new Promise((resolve, reject) => {
      this.unanswered.set(requestId, { request, resolve, reject });
      if (!this.live) return;
      this.send(request);
      this.expectNews();
    });
  }

  /** Reconnects at once if need be. A locked phone stops timers, and drops sockets in silence. */
  wake(): void {
    if (this.closed || (this.socket && Date.now() - this.heardAt < IDLE_MS)) return;
    this.disconnect();
    this.listener.lost();
    this.connect();
  }

  close(): void {
    this.closed = true;
    this.disconnect();
  }

  private connect(): void {
    const socket = this.openSocket();
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const value = {
        code: this.code,
        afterSeq: this.seq,
        answersPings: true,
        takesBacklogs: true,
      };
      this.send({ kind: { case: "watch", value } });
    };
    socket.onmessage = ({ data }) => {
      const { news } = fromBinary(PlayResponseSchema, new Uint8Array(data));
      if (news) this.handle(news);
      if (this.socket === socket) this.expectNews();
    };
    socket.onclose = () => this.reconnect();
    this.expectNews();
  }

  private disconnect(): void {
    clearTimeout(this.timer);
    this.live = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  private reconnect(): void {
    this.disconnect();
    this.listener.lost();
    this.timer = setTimeout(() => this.connect(), retryDelay(this.failures++));
  }

  private expectNews(): void {
    this.heardAt = Date.now();
    clearTimeout(this.timer);
    const limit = this.live && this.unanswered.size === 0 ? IDLE_MS : ANSWER_MS;
    this.timer = setTimeout(() => this.reconnect(), limit);
  }

  private send(request: Request): void {
    this.socket?.send(toBinary(PlayRequestSchema, create(PlayRequestSchema, request)));
  }

  private handle({ kind }: News): void {
    switch (kind.case) {
      case "update":
        this.handleUpdate(kind.value);
        break;
      case "backlog": {
        const socket = this.socket;
        // A gap in the numbers ends the socket, and the rest would each end another.
        for (const update of kind.value.updates) {
          if (this.socket === socket) this.handleUpdate(update);
        }
        break;
      }
      case "caughtUp":
        this.live = this.wasLive = true;
        if (this.unanswered.size === 0) this.failures = 0;
        for (const { request } of this.unanswered.values()) this.send(request);
        this.listener.caughtUp(kind.value);
        break;
      case "desk":
        this.listener.desk(kind.value);
        break;
      case "answer":
        this.handleAnswer(kind.value);
        break;
      // A browser answers the socket's own pings even for a tab that it has frozen.
      case "ping":
        this.send({ kind: { case: "pong", value: true } });
        break;
      default:
        kind.case satisfies "heartbeatMs" | undefined;
    }
  }

  private handleUpdate(update: Update): void {
    if (update.seq === this.seq + 1n) {
      this.seq = update.seq;
      this.listener.update(update);
      this.settle(update.requestId);
    } else if (update.seq > this.seq) {
      this.reconnect();
    }
  }

  private handleAnswer({ requestId, result }: Answer): void {
    if (result.case !== "refusal") {
      this.settle(requestId);
      return;
    }
    const refused = new Refused(result.value.reason, result.value.message);
    if (!requestId) this.handleEnd(refused);
    // The next socket sends the action again, after a delay that grows.
    else if (refused.retryable) this.reconnect();
    else this.settle(requestId, refused);
  }

  private handleEnd(refused: Refused): void {
    // The server may still count the stream that this one replaces.
    const overLimit = this.wasLive && refused.reason === Reason.LIMIT_REACHED;
    if (refused.reason === Reason.BAD_SEQUENCE) {
      this.seq = 0n;
      this.settleAll(refused);
      this.listener.rewound();
      this.reconnect();
    } else if (refused.retryable || overLimit || refused.reason === Reason.FELL_BEHIND) {
      this.reconnect();
    } else {
      this.close();
      this.settleAll(refused);
      this.listener.failed(refused);
    }
  }

  private settle(requestId: string, refused?: Refused): void {
    const waiting = this.unanswered.get(requestId);
    if (!waiting) return;
    this.unanswered.delete(requestId);
    this.failures = 0;
    if (refused) waiting.reject(refused);
    else waiting.resolve();
  }

  private settleAll(refused: Refused): void {
    for (const requestId of [...this.unanswered.keys()]) this.settle(requestId, refused);
  }
}

/** A page cannot set a WebSocket's headers, and a URL is logged, so a subprotocol has the token. */
export function playSocket(token: string): WebSocket {
  const url = `${location.origin.replace(/^http/, "ws")}/clueless.v1.GameService/Play`;
  return new WebSocket(url, ["clueless.v1", `bearer.${token}`]);
}
