// Adapts the shipped model to your own labelled text:
//   allennlp train training_config/finetune.jsonnet -s DIR -o "{train_data_path: 'mine.jsonl'}"
(import 'default.libsonnet')(adapted_layers=6) {
  train_data_path: 'fixtures/written.jsonl',
  model+: { initializer: { regexes: [['.*', { type: 'exported_weights' }]] } },
  trainer+: {
    num_epochs: 3,
    // A low rate, so that a small file does not undo what the model knows.
    optimizer: { type: 'adamw', lr: 2e-4, weight_decay: 0 },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 0 },
  },
}
