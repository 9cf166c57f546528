"""This package keeps the notepad for a game at a real table, from notes that someone writes.

`reading` picks the format: `json_notes`, or `text_notes` with its `entries`. Both fill in one
`notes.Notes`, which `solution` works out and `conflicts` finds the mistake in. It uses `detective`.
"""
