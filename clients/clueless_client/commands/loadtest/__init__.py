"""`clueless loadtest`: plays many real games at once, and measures how quickly a server answers.

`command` declares the flags, and `run` carries out a `plan`. Each `group` of four guests plays at
one `table` after another, and counts into the `tally`, which `progress` and `report` show.
A run with several `target`s has a share in each of several `processes`.
The benchmarks in bench/ reuse `table`, `moves` and `tally`.
"""
