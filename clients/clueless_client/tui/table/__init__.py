"""The screen of one table, with its three stages: lobby, game and end."""
