"""The gRPC transport: its port, its handlers, and its statuses.

This is the only part of a gateway that imports grpc.
"""
