"""Gets from a command's options to a signed-in client.

It holds the profile on disk, the choice of server, the private server that the client starts for
itself, and this computer's address on the local network. Of the rest of the client it imports
only `library` and `problem`. It prints nothing, and passes notices to a callback.
"""
