// The paper's whole system: AraBERT, pre-processing, the mention detector and annealing.
local paper = import 'paper.libsonnet';

paper.annealed { encoder: paper.arabert }
