# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Pig
about: Roll a die as often as you dare. A 1 loses all that you have rolled this turn.
players: {min: 2, max: 6, default: 2}

options:
  target: {default: 100, min: 1, max: 200, about: The points that win the game.}
  patience: {default: 1000, min: 1, max: 5000, about: The number of decisions after which the game is a draw.}

components:
  variables:
    die: {type: 1..sides}
    at_risk: {type: 0..target + sides - 1}          # rolled in this turn
    banked: {type: 0..target + sides - 1, per: Player}

terms:
  sides: 6

phases:
  playing:
    about: On your turn, keep rolling until you stop or roll a 1.
    turns: clockwise
    turn:
      - ask: me
        actions: [roll, stop]
        repeat_until: stop

actions:
  roll:
    about: Roll the die and add it to your points at risk, unless you have enough to win. A 1 loses them.
    when: banked[me] + at_risk < target
    quietly: true
    do:
      - roll: die
      - if: die == 1
        then:
          - say: "{me} rolls a 1, and scores nothing this turn"
          - set: at_risk = 0
          - end: turn
      - set: at_risk += die
      - say: "{me} rolls a {die}, and has {at_risk} at risk"
  stop:
    about: Bank your points at risk, and pass the die on.
    say: "{me} banks {at_risk}, and has {banked[me] + at_risk}"
    quietly: true
    do:
      - set: banked[me] += at_risk
      - set: at_risk = 0

end:
  target_reached:
    about: A player has banked enough points to win.
    when: banked[me] >= target
    winners: me
  called_off:
    about: The game has gone on too long, so it is a draw.
    when: decisions >= patience
    winners: nobody

strategies:
  hold_at_20:
    - do: roll
      if: at_risk < 20
    - do: stop

display:
  colours: {at_risk: red, banked: yellow}
  symbols: {at_risk: bolt, banked: coin}
  clicks: {roll: die, stop: at_risk}

examples:
  stopping banks what was rolled:
    chance: [6, 3]
    play: [roll, roll, stop]
    expect:
      - banked[P1] == 9
      - actor == P2
  a 1 loses the points at risk and the turn:
    given:
      banked[P1]: 30
    chance: [6, 1]
    play: [roll, roll]
    expect:
      - banked[P1] == 30 and at_risk == 0
      - actor == P2
  a player with enough to win must stop:
    given:
      banked[P1]: 96
    chance: [4]
    play:
      - roll
      - refused: roll
      - stop
    expect:
      - winners == [P1]
  a game that goes on too long is a draw:
    options: {patience: 3}
    chance: [1]
    play: [stop, stop, roll]
    expect:
      - ending == called_off
      - len(winners) == 0
