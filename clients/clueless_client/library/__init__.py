"""The public asyncio client. Import its public names from `clueless_client`.

It speaks gRPC, retries calls and resumes streams. It imports nothing else from the client.
"""
