"""Running a model: `Resolver`, batching, long documents and the exported network."""
