# `includes` names no variant, or leads round in a circle.
extends: ../base.yaml
variants:
  quick: {players: {max: 3}}
  quicker: {includes: [qiuck]}  # error: bad-include
