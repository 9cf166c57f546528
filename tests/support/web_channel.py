"""The web transport behind the interface of a gRPC channel, so that one test can run over both."""

import json
import threading
from base64 import b64decode
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import grpc
from google.protobuf.wrappers_pb2 import BytesValue
from google.rpc import code_pb2, status_pb2
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.sync.client import connect

from clueless.v1.service_pb2 import PlayResponse
from support.contract import promised_status

PLAY = "/clueless.v1.GameService/Play"


class Failure(grpc.RpcError):
    """It has the methods by which tests, and grpc_status, read a failed call."""

    def __init__(self, code, message, refusal=b""):
        super().__init__(code, message)
        self._status = status_pb2.Status(code=code_pb2.Code.Value(code), message=message)
        if refusal:
            self._status.details.add(
                type_url="type.googleapis.com/clueless.v1.Refusal", value=refusal
            )

    def code(self):
        return grpc.StatusCode[self.args[0]]

    def details(self):
        return self._status.message

    def trailing_metadata(self):
        return [("grpc-status-details-bin", self._status.SerializeToString())]


class Call(Future):
    """A gRPC future is also its own error."""

    def __getattr__(self, name):
        return getattr(self.exception(), name)


def unchanged(data):
    return data


class WebChannel:
    def __init__(self, url):
        self.netloc = urlsplit(url).netloc
        self.threads = ThreadPoolExecutor(32)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.threads.shutdown(cancel_futures=True)

    def unary_unary(self, path, request_serializer=unchanged, response_deserializer=unchanged, **_):
        def post(request, metadata=(), timeout=None, **_):
            headers = {"content-type": "application/proto", **dict(metadata)}
            with closing(HTTPConnection(self.netloc, timeout=timeout)) as connection:
                connection.request("POST", path, request_serializer(request), headers)
                response = connection.getresponse()
                body = response.read()
            if response.status == 200:
                return response_deserializer(body)
            error = json.loads(body)
            details = [b64decode(each["value"] + "==") for each in error.get("details", ())]
            raise Failure(error["code"].upper(), error["message"], *details)

        def future(request, **options):
            call = Call()

            def run():
                try:
                    call.set_result(post(request, **options))
                except Exception as error:
                    call.set_exception(error)

            self.threads.submit(run)
            return call

        post.future = future
        return post

    def stream_stream(self, _, request_serializer=unchanged, response_deserializer=unchanged, **__):
        def play(requests, **options):
            frames = map(request_serializer, requests)
            return Socket(self.netloc, frames, response_deserializer, **options)

        return play

    def unary_stream(self, _, request_serializer=unchanged, response_deserializer=unchanged, **__):
        """The web has no Watch: a browser opens Play, and sends nothing after its `watch`."""

        def watch(request, **options):
            first = as_field_one(request_serializer(request))
            return Socket(self.netloc, [first], response_deserializer, **options)

        return watch


def as_field_one(data):
    """It wraps bytes, which need not be a message, as a PlayRequest's `watch`."""
    return BytesValue(value=data).SerializeToString() or b"\x0a\x00"


class Socket:
    def __init__(self, netloc, frames, parse, metadata=(), timeout=None, **_):
        headers = dict(metadata)
        token = headers.get("authorization", "").removeprefix("Bearer ")
        protocols = ["clueless.v1"]
        # Only a well-formed token can be a subprotocol, as a page sends it.
        if token and " " not in token:
            protocols.append(f"bearer.{token}")
            del headers["authorization"]
        self._socket = connect(
            f"ws://{netloc}{PLAY}",
            subprotocols=protocols,
            additional_headers=headers,
            proxy=None,
            open_timeout=timeout,
            max_queue=None,
        ).__enter__()
        self._parse = parse
        self._timeout = timeout
        threading.Thread(target=self._send, args=[frames], daemon=True).start()

    def _send(self, frames):
        with suppress(ConnectionClosed):
            sent = 0
            for frame in frames:
                self._socket.send(frame)
                sent += 1
            # A socket cannot be half closed, so an empty frame stands for sending nothing.
            if not sent:
                self._socket.send(b"")

    def __iter__(self):
        return self

    def __next__(self):
        try:
            frame = self._socket.recv(self._timeout)
        except ConnectionClosed as closed:
            assert closed.rcvd.code == CloseCode.MESSAGE_TOO_BIG, closed
            raise Failure("RESOURCE_EXHAUSTED", "") from None
        answer = PlayResponse.FromString(frame).news.answer
        if answer.request_id or not answer.HasField("refusal"):
            return self._parse(frame)
        refusal = answer.refusal
        with suppress(ConnectionClosed):
            self._socket.recv(self._timeout)
        assert self._socket.close_code == 4000 + refusal.reason
        code = promised_status()[refusal.reason].name
        raise Failure(code, refusal.message, refusal.SerializeToString())

    def cancel(self):
        self._socket.close()

    __del__ = cancel
