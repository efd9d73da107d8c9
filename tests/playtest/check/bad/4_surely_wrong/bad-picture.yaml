# A picture is missing, too large, outside the spec's folder, or of a format that could hold a script.
extends: ../base.yaml
display:
  pieces:
    Card:
      back: ../back.png  # warning: bad-picture
