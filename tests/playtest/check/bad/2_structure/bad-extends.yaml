# `extends` names no spec, or leads round in a circle.
extends: ../bass.yaml  # error: bad-extends
