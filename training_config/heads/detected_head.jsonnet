// The default resolver, with detected heads. This one is for `allennlp train`.
(import '../default.jsonnet') + (import 'detected_head.libsonnet')
