"""The parts of the network, one registered class a file."""
