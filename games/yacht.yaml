# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Yacht
about: Roll five dice up to three times, then score them in one of twelve categories. The highest total wins.
players: {min: 1, max: 4, default: 2}

components:
  enums:
    Die: [A, B, C, D, E]
  tables:
    Category:
      columns: {points: 0}          # what the dice on the table are worth in it
      rows:
        ones: {about: The sum of the ones., points: sum_of(1)}
        twos: {about: The sum of the twos., points: sum_of(2)}
        threes: {about: The sum of the threes., points: sum_of(3)}
        fours: {about: The sum of the fours., points: sum_of(4)}
        fives: {about: The sum of the fives., points: sum_of(5)}
        sixes: {about: The sum of the sixes., points: sum_of(6)}
        full_house:
          about: Three of one number and two of another score the sum of all.
          points: sum(rolled) if exactly(3) and exactly(2) else 0
        four_of_a_kind:
          about: Four alike score the sum of those four.
          points: 4 * commonest if showing(commonest) >= 4 else 0
        little_straight: {about: 1 to 5 score 30., points: 30 if straight(1..5) else 0}
        big_straight: {about: 2 to 6 score 30., points: 30 if straight(2..6) else 0}
        choice: {about: The sum of all., points: sum(rolled)}
        yacht: {about: Five alike score 50., points: 50 if exactly(len(Die)) else 0}
  variables:
    pips: {type: 1..6, per: Die}
    rolls_left: {type: 0..rolls_each}
    sheet: {type: 0..50 or none, per: [Player, Category]}

terms:
  rolls_each: 3
  rolled: pips[die] for die in Die
  showing(number): count(pips[die] == number for die in Die)
  sum_of(number): number * showing(number)
  commonest: max(most(showing(number) for number in 1..6))
  exactly(alike): any(showing(number) == alike for number in 1..6)
  straight(numbers): all(number in rolled for number in numbers)
  used(category): sheet[me, category] != none
  total(categories): sum(sheet[me, category] for category in categories if used(category))

phases:
  playing:
    about: Everyone has twelve turns, one for each category.
    turns: clockwise
    turns_each: len(Category)
    turn:
      - set: rolls_left = rolls_each
        quietly: true
      - call: throw(Die)
      - ask: me
        actions: [reroll, score]
        repeat_until: score

actions:
  reroll:
    about: Roll any of the dice again, and keep the rest. You have three rolls in all.
    choose:
      dice: subsets(Die, 1..len(Die))
    when: rolls_left > 0
    say: "{me} picks up {pips[die] for die in dice}"
    do:
      - call: throw(dice)
  score:
    about: Score the dice in a category that you have not used, for 0 if they do not fit it.
    choose:
      category: Category
    when: not used(category)
    preview: "{category.points} {point|points}"
    say: "{me} scores {category.points} for {category}"
    quietly: true
    do:
      - set: sheet[me, category] = category.points

procedures:
  throw(dice):
    - for: die in dice
      quietly: true
      do:
        - roll: pips[die]
    - set: rolls_left -= 1
      quietly: true
    - say: "{me} rolls, and has {rolled}"

scoring:
  parts:
    numbers:
      about: The boxes from ones to sixes.
      is: total(ones..sixes)
    combinations:
      about: All the other boxes.
      is: total(full_house..yacht)

invariants:
  the game is over when every sheet is full:
    over == all(sheet[player, category] != none for player in Player for category in Category)

measures:
  scored_a_yacht: sheet[me, yacht] == 50
  zeros: count(sheet[me, category] == 0 for category in Category)

strategies:
  collector:
    - do: score                     # take a good combination at once
      if: category in [full_house, little_straight, big_straight, yacht] and category.points > 0
    - do: reroll                    # keep the commonest number, and roll the rest
      if: dice == (die for die in Die if pips[die] != commonest)
    - do: score                     # take the most points, but save choice for a bad roll
      if: category != choice and category.points > 0
      best: category.points
    - do: score
      best: category.points

examples:
  kept dice stay, and there is no fourth roll:
    players: 1
    chance: [6, 2, 6, 3, 1, 6, 4, 5, 4, 4]
    play:
      - reroll B D E
      - expect: rolled == [6, 6, 6, 4, 5]
      - reroll D E
      - refused: reroll A
      - score full_house
    expect:
      - sheet[P1, full_house] == 26
  a category is used once, even for nothing:
    players: 1
    chance: [1, 2, 3, 4, 5, 2, 3, 4, 5, 6]
    play:
      - score big_straight
      - refused: score big_straight
    expect:
      - sheet[P1, big_straight] == 0
  five alike are a yacht or four of a kind, but no full house:
    players: 3
    chance: [5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5]
    play: [score yacht, score four_of_a_kind, score full_house]
    expect:
      - score[P1] == 50 and score[P2] == 20 and score[P3] == 0
  a straight may lie in any order:
    chance: [3, 1, 5, 2, 4, 6, 4, 2, 3, 5]
    play: [score little_straight, score big_straight]
    expect:
      - score[P1] == 30 and score[P2] == 30
  a number counts its own dice, and choice counts all:
    chance: [4, 4, 1, 4, 6, 4, 4, 1, 4, 6]
    play: [score fours, score choice]
    expect:
      - score[P1] == 12 and score[P2] == 19

display:
  labels: {pips: dice, sheet: score sheet}
  places:
    pips: {size: normal}
