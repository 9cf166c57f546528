"""The line-by-line front end, for screen readers, scripts and simple terminals.

It prints what `presenter` gives it and reads typed lines; it never decides what is allowed.
`table_loop` is its main loop. It imports neither `tui` nor `commands`.
"""
