"""The gRPC gateway: it checks callers, routes commands to actors, and streams what is saved."""

from clueless_server.gateway.assembly import Gateway, open_gateway

__all__ = ["Gateway", "open_gateway"]
