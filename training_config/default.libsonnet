// The default architecture. `default.jsonnet` trains it on a frozen encoder, `adapters.jsonnet`
// goes on with adapters, and `finetune.jsonnet` fits the result to other labels.
function(
  encoder='FacebookAI/xlm-roberta-base',
  encoder_dim=768,
  layers=8,
  adapted_layers=0,
  dim=400,
  span_dim=300,
) {
  local adapters = { type: 'adapted_transformer', adapted_layers: adapted_layers, rank: 32 },
  local max_width = 16,
  local shape_dim = 24,
  local reader = {
    type: 'arabic_coref',
    token_indexers: {
      pieces: { type: 'windowed_pieces', model_name: encoder, restore_spelling: true },
      shapes: { type: 'unit_shapes' },
    },
  },

  dataset_reader: reader { unpunctuated_share: 0.06 },
  validation_dataset_reader: reader,
  model: {
    type: 'arabic_coref',
    text_field_embedder: {
      token_embedders: {
        pieces: {
          type: 'frozen_transformer',
          model_name: encoder,
          num_layers: layers,
          mixed_layers: std.min(if adapted_layers > 0 then adapted_layers else layers, 3),
          normalise_layers: true,
          last_piece: true,
        } + (if adapted_layers > 0 then adapters else {}),
        shapes: { type: 'unit_shapes', embedding_dim: shape_dim },
      },
    },
    embedding_dropout: 0.2,
    context_layer: {
      type: 'projected_lstm',
      input_dim: 2 * encoder_dim + 6 * shape_dim,
      output_dim: dim,
      dropout: 0.2,
    },
    max_span_width: max_width,
    span_scorer: {
      type: 'biaffine',
      input_dim: dim,
      hidden_dim: 128,
      activation: 'gelu',
      max_width: max_width,
      initial_bias: -4,
    },
    mention_loss_weight: 1,
    pruner: { type: 'top_spans', spans_per_token: 0.5, min_probability: 0.02 },
    span_extractor: { type: 'attentive_endpoint', input_dim: dim, max_width: max_width },
    span_projection: {
      input_dim: 3 * dim + 20,
      num_layers: 1,
      hidden_dims: span_dim,
      activations: 'linear',
      dropout: 0.2,
    },
    antecedent_scorer: {
      type: 'coarse_to_fine',
      input_dim: span_dim,
      max_antecedents: 24,
      dropout: 0,
      coarse_features: ['distance', 'string_match'],
      features: [
        'distance',
        { type: 'distance', measure: 'sentences' },
        'string_match',
        'nesting',
        'pronoun_agreement',
        'quotation',
      ],
    },
    decoding: { pool_antecedents: true },
  },
  data_loader: { batch_size: 1, shuffle: true },
  validation_data_loader: { batch_size: 1 },
  trainer: {
    num_epochs: 5,
    grad_norm: 1,
    optimizer: {
      type: 'adamw',
      lr: 1e-3,
      betas: [0.9, 0.98],
      weight_decay: 0.05,
      // These few numbers each have far to go.
      parameter_groups: [
        [['layer_weights', 'coarse_biases', 'width_bias'], { lr: 1e-2, weight_decay: 0 }],
      ],
    },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 200 },
    validation_metric: '+overt_conll_f1',
    run_confidence_checks: false,
  },
}
