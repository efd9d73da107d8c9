format: 1
name: Cups
about: Everyone has a loaded die under a cup and a dial behind a screen, and may lift the one or show the other.
players: {min: 3, max: 3}
components:
  variables:
    die: {type: 1..3, per: Player, seen_by: owner}
    dial: {type: 0..3, per: Player, seen_by: owner, lasts: game}
    purse: {type: 0.., per: Player, seen_by: owner}
rounds: {count: 2}
phases:
  playing:
    turns: clockwise
    turns_each: 3
    actions: [wait, shake, turn, lift, confide]
actions:
  wait: {}
  shake:
    do:
      - roll: die[me]
        from: [1, 2, 2, 3]
  turn:
    secret: true
    choose: {number: 0..3}
    do:
      - set: dial[me] = number
  lift:
    do:
      - show: die[player] for player in Player
  confide:
    choose: {rival: others}
    do:
      - show: ["dial[me]", "die[me]"]
        to: rival
scoring:
  parts:
    sum: die[me] + dial[me] + purse[me]
strategies:
  twos:
    - {do: wait, best: "chance(die[P1] == 2)"}
  dialled:
    - {do: wait, best: "expected(dial[P1])"}
  reading:
    - {do: wait, best: "dial[P1]"}
  shared:
    - {do: wait, best: "count(knows(player, dial[P1] == 3) for player in Player)"}
  rich:
    - {do: wait, best: "expected(purse[next(me)])"}
