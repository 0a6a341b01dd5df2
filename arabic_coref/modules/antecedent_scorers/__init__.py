"""s(i, j): how likely an earlier mention is to be a span's antecedent."""
