extends: abluxxen
name: Abluxxen with a bonus
about: Three rounds, with a bonus for playing out your hand and a fine for each joker left in it.

options:
  rounds: {default: 3}
  bonus:
    about: The points for playing out your hand.
    default: 5
    min: 0
    max: 20

scoring:
  parts:                            # these join the parts that Abluxxen has
    played_out: bonus if len(hand[me]) == 0 else 0
    jokers_held: -2 * held(joker)

examples:
  playing out earns five, and a joker in hand costs two more:
    players: 2
    options: {rounds: 1}
    given:
      hand[P1]: [9, 9]
      hand[P2]: [4, joker]
    play: [play 9 2 0]
    expect:
      - score[P1] == 2 + 5
      - score[P2] == -2 - 2
