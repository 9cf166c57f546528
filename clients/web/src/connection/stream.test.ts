import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Reason } from "../gen/clueless/v1/refusal_pb";
import {
  type PlayRequest,
  PlayRequestSchema,
  PlayResponseSchema,
} from "../gen/clueless/v1/service_pb";
import type { NewsSchema } from "../gen/clueless/v1/view_pb";
import { GameStream, type Move } from "./stream";

/** The server's end of a socket. */
class Socket {
  sent: PlayRequest["kind"][] = [];
  closed = false;
  onopen?: () => void;
  onclose?: () => void;
  onmessage?: (event: { data: Uint8Array }) => void;

  send(bytes: Uint8Array) {
    this.sent.push(fromBinary(PlayRequestSchema, bytes).kind);
  }

  close() {
    this.closed = true;
  }

  tell(kind: MessageInitShape<typeof NewsSchema>["kind"]) {
    const response = create(PlayResponseSchema, { news: { kind } });
    this.onmessage?.({ data: toBinary(PlayResponseSchema, response) });
  }

  catchUp() {
    this.onopen?.();
    this.tell({ case: "caughtUp", value: {} });
  }

  update(seq: bigint, requestId = "") {
    this.tell({ case: "update", value: { seq, requestId } });
  }

  refuse(reason: Reason, requestId = "") {
    const result = { case: "refusal", value: { reason, message: "No." } } as const;
    this.tell({ case: "answer", value: { requestId, result } });
  }

  get actionIds() {
    return this.sent.flatMap((each) => (each.case === "act" ? [each.value.requestId] : []));
  }
}

const ROLL: Move = { kind: { case: "roll", value: {} } };

function follow() {
  const sockets: Socket[] = [];
  const listener = {
    update: vi.fn(),
    caughtUp: vi.fn(),
    desk: vi.fn(),
    lost: vi.fn(),
    rewound: vi.fn(),
    failed: vi.fn(),
  };
  const open = () => {
    sockets.push(new Socket());
    return sockets.at(-1) as unknown as WebSocket;
  };
  const stream = new GameStream("ABCDEF", open, listener);
  const first = sockets[0] as Socket;
  first.catchUp();
  const next = () => {
    const before = sockets.length;
    vi.advanceTimersByTime(3000);
    expect(sockets).toHaveLength(before + 1);
    const socket = sockets.at(-1) as Socket;
    socket.catchUp();
    return socket;
  };
  return { stream, listener, sockets, first, next };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.clearAllTimers());

test("a new socket resumes after the last update", () => {
  const { first, next, listener } = follow();
  first.update(1n);
  first.update(2n);
  first.onclose?.();
  expect(listener.lost).toHaveBeenCalled();
  expect(next().sent[0]?.value).toMatchObject({ code: "ABCDEF", afterSeq: 2n });
});

test("a repeated update is dropped, and a gap is fetched again", () => {
  const { first, next, listener } = follow();
  for (const seq of [1n, 1n, 3n]) first.update(seq);
  expect(listener.update).toHaveBeenCalledTimes(1);
  expect(next().sent[0]?.value).toMatchObject({ afterSeq: 1n });
});

test("an unanswered action is sent again with the same id", async () => {
  const { stream, first, next } = follow();
  const acted = stream.act(1, ROLL);
  first.onclose?.();
  const second = next();
  expect(second.actionIds).toHaveLength(1);
  expect(second.actionIds).toEqual(first.actionIds);
  second.update(1n, second.actionIds[0]);
  await acted;
});

test("an action is retried while the server is unavailable, but not once it is refused", async () => {
  const { stream, first, next } = follow();
  const acted = stream.act(1, ROLL);
  first.refuse(Reason.UNAVAILABLE, first.actionIds[0]);
  const second = next();
  second.refuse(Reason.STALE_PROMPT, second.actionIds[0]);
  await expect(acted).rejects.toMatchObject({ reason: Reason.STALE_PROMPT });
  expect(second.closed).toBe(false);
});

test("heartbeats keep a socket, and silence ends it", () => {
  const { first } = follow();
  for (let beat = 0; beat < 5; beat++) {
    vi.advanceTimersByTime(15_000);
    first.tell({ case: "heartbeatMs", value: 1n });
  }
  expect(first.closed).toBe(false);
  vi.advanceTimersByTime(20_000);
  expect(first.closed).toBe(true);
});

test("heartbeats keep a socket whose move is slow, and a shorter silence ends it", () => {
  const { stream, first } = follow();
  void stream.act(1, ROLL);
  for (let beat = 0; beat < 5; beat++) {
    vi.advanceTimersByTime(6_000);
    first.tell({ case: "heartbeatMs", value: 1n });
  }
  expect(first.closed).toBe(false);
  vi.advanceTimersByTime(8_000);
  expect(first.closed).toBe(true);
});

test("it promises to answer pings, and does", () => {
  const { first } = follow();
  first.tell({ case: "ping", value: true });
  expect(first.sent).toMatchObject([
    { case: "watch", value: { answersPings: true } },
    { case: "pong", value: true },
  ]);
});

test("a phone that slept through a heartbeat reconnects as it wakes", () => {
  const { stream, sockets } = follow();
  stream.wake();
  expect(sockets).toHaveLength(1);
  vi.setSystemTime(Date.now() + 60_000);
  stream.wake();
  expect(sockets).toHaveLength(2);
});

test("a restored game is followed from its start", () => {
  const { first, next, listener } = follow();
  first.update(1n);
  first.refuse(Reason.BAD_SEQUENCE);
  expect(listener.rewound).toHaveBeenCalled();
  expect(next().sent[0]?.value).toMatchObject({ afterSeq: 0n });
});

test("a final refusal ends the stream", () => {
  const { first, sockets, listener } = follow();
  first.refuse(Reason.NOT_SEATED);
  vi.advanceTimersByTime(60_000);
  expect(listener.failed).toHaveBeenCalledOnce();
  expect(sockets).toHaveLength(1);
});
