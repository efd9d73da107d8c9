# A warning: an enum's only value has spaces in it, or a value runs over the end of a line.
extends: ../base.yaml
components:
  enums:
    Colour: [red green blue]  # warning: missing-comma
