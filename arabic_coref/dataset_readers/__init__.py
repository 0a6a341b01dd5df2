"""From a `Document` to an AllenNLP `Instance`."""
