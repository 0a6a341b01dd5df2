"""s_m: how likely a span is to be a mention."""
