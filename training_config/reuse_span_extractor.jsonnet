// allennlp-models' own reader and coreference model, with our span extractor. See docs/reuse.md.
local word_dim = 50;
local token_dim = 100;
local feature_dim = 20;
local span_dim = 3 * token_dim + feature_dim;
local max_width = 8;
local ffnn = { num_layers: 1, hidden_dims: 100, activations: 'relu' };

{
  dataset_reader: { type: 'coref', max_span_width: max_width },
  train_data_path: 'written.conll',
  model: {
    type: 'coref_with_span_extractor',
    span_extractor: { type: 'attentive_endpoint', input_dim: token_dim, width_dim: feature_dim },
    coref: {
      type: 'coref',
      text_field_embedder: { token_embedders: { tokens: { embedding_dim: word_dim } } },
      context_layer: {
        type: 'lstm',
        input_size: word_dim,
        hidden_size: token_dim / 2,
        bidirectional: true,
      },
      mention_feedforward: ffnn { input_dim: span_dim },
      antecedent_feedforward: ffnn { input_dim: 3 * span_dim + feature_dim },
      feature_size: feature_dim,
      max_span_width: max_width,
      spans_per_word: 0.4,
      max_antecedents: 20,
    },
  },
  data_loader: { batch_size: 1, shuffle: true },
  trainer: { num_epochs: 2, optimizer: 'adam', run_confidence_checks: false },
}
