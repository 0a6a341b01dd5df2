// What the head experiments share. The environment variable DATA names the folder of corpora.
function(language, train, test) {
  local under_data(paths) = [std.extVar('DATA') + '/' + path for path in paths],
  // Or 'heuristic', 'rules' or 'memory_based'.
  detector: { type: 'structured', language: language },
  train_data_paths: under_data(train),
  test_data_paths: under_data(test),
}
