"""What a scorer is told about a pair of mentions besides their vectors."""
