// The default model's first stage, on a frozen encoder. As it stands, it learns from the project's
// own corpus. The shipped weights also learned from public text: docs/model-card.md has the commands.
(import 'default.libsonnet')() {
  train_data_path: ['fixtures/written.jsonl', 'corpus'],
}
