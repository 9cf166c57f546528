"""The panels that screens and dialogs are made of.

A widget draws what it is given and posts messages. It makes no call to a server.
"""
