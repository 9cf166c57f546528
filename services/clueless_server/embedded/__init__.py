"""Everything that `serve` starts, watches and stops: Redis, a Ray node and the gateways."""
