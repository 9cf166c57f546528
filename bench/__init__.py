"""Benchmarks and the chaos run. They are not part of the distribution.

`python -m bench` runs the scenarios in `scenarios/`. The modules here start a server (`servers`),
put it under load (`load`), measure its processes (`meter`) and report (`results`, `chart`).
This code may import anything in the project, internal or not, and the product never imports it.
It touches only servers that it has started itself.
"""
