"""How saved updates reach open streams.

A `Feed` holds one watched game's newest update and its `Watcher`s, one for each stream. `Feeds`
keeps them all up with Redis, and `Presence` tells games who is connected. This folder reads the
store and writes only through the router. It produces bytes, and does not know what carries them.
"""
