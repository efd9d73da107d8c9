# An alias has no anchor or lies inside itself, or the merge key `<<` is used.
extends: ../base.yaml
setup: *deal  # error: bad-alias
