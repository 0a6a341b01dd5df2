// As arabic.jsonnet, tested with the package's tagger in place of the treebank's tags.
(import 'arabic.jsonnet') { tagger: 'linear' }
