"""The client library. Import its public names from `clueless_client`."""
