// The biaffine mention detector alone, as `arabert_md.jsonnet` trains it.
local paper = import 'paper.libsonnet';

paper.detector { encoder: paper.arabert }
