// The noun phrases of two treebanks, tested on the held-out part of one.
(import 'heads.libsonnet')(
  'zh',
  train=['treebanks/zh_pud.conllu', 'treebanks/zh_gsdsimp-dev.conllu'],
  test=['treebanks/zh_gsdsimp-test.conllu'],
)
