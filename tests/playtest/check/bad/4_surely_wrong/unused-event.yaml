# Nothing raises an event.
extends: ../base.yaml
events:
  dawn:  # warning: unused-event
    do: [say: Good morning]
