# Two things have one name, or a name is a word of the language.
extends: ../base.yaml
terms:
  deck: 6  # error: duplicate-name
