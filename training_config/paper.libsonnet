// Aloraini, Yu and Poesio, "Neural Coreference Resolution for Arabic" (2020), and its detector,
// from Yu, Bohnet and Poesio, "Neural Mention Detection" (2020). See docs/papers.md.
local here = std.substr(std.thisFile, 0, std.length(std.thisFile) - std.length('paper.libsonnet'));

local max_width = 30;
local feature_dim = 20;
local lstm = { type: 'highway_lstm', hidden_dim: 200, num_layers: 3, dropout: 0.4 };
local token_dim = 2 * lstm.hidden_dim;
local ffnn = { input_dim: 3 * token_dim + feature_dim, hidden_dim: 150, num_layers: 2, dropout: 0.2 };
local bert = { type: 'frozen_transformer', mixed_layers: 4 };
// Newswire is not listed, so that text of no stated genre counts as newswire, as all of OntoNotes
// Arabic does.
local genres = ['bc', 'bn', 'mz', 'pt', 'tc', 'wb'];

local job = {
  type: 'arabic_coref_paper',

  // Set these with -o '{key: value}'.
  encoder: error 'name an encoder',
  train_data_path: null,
  validation_data_path: null,
  test_data_path: null,
  steps: null,

  trial_data_path: here + '../fixtures/written.jsonl',
  evaluate_on_test: true,
  dataset_reader: {
    type: 'arabic_coref',
    spelling: 'preprocessed',
    clitics: 'treebank',
    quotations_as_speakers: false,
    genres: genres,
    token_indexers: { pieces: { type: 'windowed_pieces', whole_words: false } },
  },
  data_loader: { batch_size: 1, shuffle: true },
  validation_data_loader: { batch_size: 1 },
  trainer: {
    optimizer: { type: 'adam', lr: 1e-3 },
    learning_rate_scheduler: { type: 'staircase', factor: 0.999, steps: 100 },
    grad_norm: 5,
    checkpointer: { type: 'whole_files', save_every_num_seconds: 300 },
    run_confidence_checks: false,
  },
};

{
  mbert: 'google-bert/bert-base-multilingual-cased',
  arabert: 'aubmindlab/bert-base-arabertv01',

  detector: job {
    paper_steps: 40000,
    trial_steps: 1000,
    model: {
      type: 'mention_detector',
      text_field_embedder: { token_embedders: { pieces: bert } },
      embedding_dropout: 0.5,
      context_layer: lstm,
      span_scorer: { type: 'biaffine', input_dim: token_dim, hidden_dim: 150 },
      mode: 'high_recall',
      spans_per_token: 0.4,
      min_probability: 0.5,
    },
    trainer+: { validation_metric: '+high_recall_recall' },
  },

  resolver: job {
    vectors: null,
    paper_steps: 400000,
    trial_steps: 2000,
    include_in_archive: ['vectors.safetensors'],
    dataset_reader+: {
      token_indexers+: {
        words: { type: 'single_id' },
        characters: { type: 'marked_characters' },
      },
    },
    model: {
      type: 'arabic_coref_paper',
      text_field_embedder: {
        token_embedders: {
          pieces: bert,
          words: { type: 'word_vectors' },
          characters: {
            type: 'character_encoding',
            embedding: { embedding_dim: 8, vocab_namespace: 'token_characters' },
            encoder: { type: 'cnn', embedding_dim: 8, ngram_filter_sizes: [3, 4, 5], num_filters: 50 },
          },
        },
      },
      embedding_dropout: 0.5,
      context_layer: lstm,
      max_span_width: max_width,
      dropped_subjects: false,
      span_extractor: {
        type: 'attentive_endpoint',
        input_dim: token_dim,
        max_width: max_width,
        width_dim: feature_dim,
      },
      span_scorer: ffnn { type: 'feed_forward' },
      pruner: { type: 'non_crossing', spans_per_token: 0.4 },
      antecedent_scorer: ffnn {
        type: 'second_order',
        max_antecedents: 50,
        feature_dim: feature_dim,
        features: ['distance', 'same_speaker', { type: 'genre', num_genres: std.length(genres) }],
      },
      max_training_sentences: 50,
    },
    trainer+: { validation_metric: '+overt_conll_f1' },
  },

  annealed: self.resolver {
    detector: null,
    detector_steps: null,
    model+: { detector: $.detector.model },
    trainer+: { callbacks: ['annealing'] },
  },
}
