# A path under `replaces` names no map.
extends: ../base.yaml
replaces: [scoring.prats]  # error: nothing-to-replace
scoring:
  parts: {hand: 1}
