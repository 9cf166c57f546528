"""The Home screen: its actions, its list of games, and the servers that it is signed in to.

It uses `screens`, `dialogs` and `widgets`. It never opens a table itself: it returns the player's
choice to `navigation`.
"""
