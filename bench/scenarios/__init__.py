"""One function a scenario. `--seconds` and `--games` fill the parameters of those names."""
