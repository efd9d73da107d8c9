format: 1
name: Three dice
about: Dice, a subset of them to roll again, and a score sheet, with no display section.
players: {min: 1, max: 4, default: 2}

components:
  enums:
    Box: [sixes, all_alike, any_dice]
  variables:
    die: {type: 1..6, per: 1..3}
    rolls_left: {type: 0..2}
    points: {type: 0..30 or none, per: [Player, Box]}

terms:
  worth(box): sum(6 for n in 1..3 if die[n] == 6) if box == sixes
    else sum(die[n] for n in 1..3) if box == any_dice
    else 30 if die[1] == die[2] and die[2] == die[3] else 0

phases:
  playing:
    turns: clockwise
    turns_each: 3
    turn:
      - set: rolls_left = 2
      - for: n in 1..3
        do:
          - roll: die[n]
      - ask: me
        actions: [reroll, fill]
        repeat_until: fill

actions:
  reroll:
    choose:
      dice: subsets(1..3, 1..3)
    when: rolls_left > 0
    do:
      - set: rolls_left -= 1
      - for: n in dice
        do:
          - roll: die[n]
  fill:
    choose:
      box: Box
    when: points[me, box] == none
    do:
      - set: points[me, box] = worth(box)

scoring:
  parts:
    boxes: sum(points[me, box] for box in Box if points[me, box] != none)
