"""The base class of all screens, and the small screens: welcome, waiting and replay.

They use `dialogs` and `widgets`, and know nothing of Home or of the table's screen.
"""
