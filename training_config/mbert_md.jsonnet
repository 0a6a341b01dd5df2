// The paper's whole system, with mBERT in place of AraBERT.
local paper = import 'paper.libsonnet';

paper.annealed { encoder: paper.mbert }
