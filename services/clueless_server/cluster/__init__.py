"""Ray nodes: the one inside an embedded server, and the heads and workers of a cluster."""
