"""One attempt at one source, the way out to the network, and the registry of platforms."""
