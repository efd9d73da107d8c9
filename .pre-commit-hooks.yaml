- id: rules-check
  name: rules check
  description: Validate board game specs, run their examples and play seeded games.
  entry: rules check --specs-only
  language: python
  files: (?i)(^|/)games/.*\.(ya?ml|json)$
