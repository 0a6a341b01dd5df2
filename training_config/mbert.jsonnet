// mBERT, on the text as it is written.
local paper = import 'paper.libsonnet';

paper.resolver { encoder: paper.mbert, dataset_reader+: { spelling: 'as_written' } }
