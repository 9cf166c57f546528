"""The gRPC transport: its port, its handlers, and the status code of each refusal.

This is the only part of a gateway that imports grpc.
"""
