"""The screen of one table, which shows a view for each stage: `lobby`, `game` and `end`.

`screen` holds the views. They never import it, and reach it only through `controller`.
This folder uses `screens`, `dialogs` and `widgets`.
"""
