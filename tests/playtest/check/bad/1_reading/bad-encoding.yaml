# The file is not UTF-8, UTF-16 or UTF-32.
extends: ../base.yaml
name: Lübeck  # error: bad-encoding
