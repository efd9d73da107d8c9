# No rule mentions the zone.
extends: ../base.yaml
components:
  zones:
    discards: {holds: Card}  # warning: unused-zone
