- id: rules-check
  name: rules check
  description: Validate board game specs, run their examples and play seeded games.
  entry: rules check
  language: python
  files: (^|/)games/.*\.ya?ml$
