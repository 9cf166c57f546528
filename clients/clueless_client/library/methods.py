"""Finds the call of the players' API that takes a request."""

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message

from clueless.v1 import account_pb2, league_pb2, record_pb2, service_pb2

_BY_REQUEST: dict[str, MethodDescriptor] = {
    method.input_type.full_name: method
    for module in (service_pb2, account_pb2, record_pb2, league_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
    if not method.server_streaming
}


def path_of(request: Message, answer: type[Message]) -> str:
    """Returns "/SERVICE/METHOD". It raises TypeError if no call has these two messages."""
    method = _BY_REQUEST.get(request.DESCRIPTOR.full_name)
    if method is None:
        raise TypeError(f"{request.DESCRIPTOR.name} is not the request of a player's single call.")
    if method.output_type is not answer.DESCRIPTOR:
        raise TypeError(f"{method.name} answers with {method.output_type.name}.")
    return f"/{method.containing_service.full_name}/{method.name}"
