# `seen_by` speaks of an owner, but there is no Player in `per`.
extends: ../base.yaml
components:
  zones:
    deck: {seen_by: owner}  # error: no-owner
