// The default model's second stage: the head that `default.jsonnet` trained in runs/default goes on
// learning, together with adapters in the encoder.
(import 'default.libsonnet')(adapted_layers=6) {
  train_data_path: ['fixtures/written.jsonl', 'corpus'],
  model+: {
    initializer: {
      regexes: [['.*', { type: 'pretrained', weights_file_path: 'runs/default/best.th' }]],
      prevent_regexes: ['adapters'],
    },
  },
  trainer+: { num_epochs: 3, optimizer+: { lr: 5e-4, parameter_groups: [] } },
}
