# Two variants that are played together change the same thing in different ways.
extends: ../base.yaml
variants:
  trio: {players: {max: 3}}
  crowd: {players: {max: 6}}  # error: variants-disagree
  both: {includes: [trio, crowd]}
