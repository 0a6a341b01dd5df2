// mBERT with pre-processing.
local paper = import 'paper.libsonnet';

paper.resolver { encoder: paper.mbert }
