format: 1
name: Level
players: {min: 2, max: 2}
components:
  variables:
    coins: {type: 0..3, per: Player}
phases:
  only: {turns: clockwise, turns_each: 1, actions: [take]}
actions:
  take:
    choose: {amount: 1..3}
    do:
      - set: coins[me] = amount
scoring:
  parts:
    nothing: 0
  tie_breaks:
    coins:
      about: The coins that you took.
      is: coins[me]
