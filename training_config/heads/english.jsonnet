// OntoGUM's mentions, in its own split by document.
(import 'heads.libsonnet')('en', train=['ontogum/train'], test=['ontogum/test'])
