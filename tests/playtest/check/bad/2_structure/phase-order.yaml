# `goes_before` names no phase, or leads round in a circle.
extends: ../base.yaml
phases:
  opening: {goes_before: plaiyng}  # error: phase-order
