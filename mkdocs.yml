site_name: arabic-coref
exclude_docs: "*.py"
validation:
  omitted_files: warn
  anchors: warn
nav:
  - Getting started: index.md
  - Using it:
      - Output: output.md
      - The scheme: scheme.md
      - Files and formats: formats.md
      - Resolved text: resolved-text.md
      - Views: views.md
      - spaCy: spacy.md
      - Heads: heads.md
      - Large archives: batch.md
  - How good it is:
      - The default model: model-card.md
      - Speed: speed.md
      - Limits: limits.md
      - Scoring: scoring.md
  - Research:
      - Training on your data: training.md
      - Reproducing the paper: papers.md
      - Reusing the parts: reuse.md
      - Components: components.md
  - The project:
      - Architecture: architecture.md
      - Contributing: contributing.md
