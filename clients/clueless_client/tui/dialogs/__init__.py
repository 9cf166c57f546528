"""Boxes that open over a screen, ask one thing and return the answer.

They use `widgets`, and know nothing of the screen beneath them.
"""
