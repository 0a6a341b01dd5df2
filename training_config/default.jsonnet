// The default model. As it stands, it learns from the project's own corpus. The shipped weights
// also learned from public text: docs/model-card.md has that command.
(import 'default.libsonnet')() {
  train_data_path: ['fixtures/written.jsonl', 'corpus'],
}
