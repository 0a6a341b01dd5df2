// The detector that the package ships. It is tested on another treebank, with other conventions.
(import 'heads.libsonnet')(
  'ar', train=['treebanks/ar_pud.conllu'], test=['treebanks/ar_padt-2016-dev.conllu']
)
