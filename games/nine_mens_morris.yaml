# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Nine Men's Morris
about: Line up three men to remove one of your rival's. Leave them with two men, or with no move, to win.
players: {min: 2, max: 2}

options:
  flying:
    about: A player who is down to three men may move to any empty point.
    default: true
  draw_after:
    about: The game is drawn after this many moves in a row without a removal, counting both players'.
    default: 50
    min: 2
    max: 200

components:
  enums:
    Point: [a1, d1, g1, b2, d2, f2, c3, d3, e3, a4, b4, c4, e4, f4, g4, c5, d5, e5, b6, d6, f6, a7, d7, g7]
  graphs:
    board:
      nodes: Point
      edges:                        # three squares, one inside another, joined at the middles of their sides
        d1: [a1, g1, d2]
        d2: [b2, f2, d3]
        d3: [c3, e3]
        a4: [a1, a7, b4]
        b4: [b2, b6, c4]
        c4: [c3, c5]
        g4: [g1, g7, f4]
        f4: [f2, f6, e4]
        e4: [e3, e5]
        d7: [a7, g7, d6]
        d6: [b6, f6, d5]
        d5: [c5, e5]
  variables:
    man: {type: Player or none, per: Point}
    in_hand: {type: 0..men_each, per: Player, start: men_each}
    moves_since_removal: {type: 0..draw_after}

terms:
  men_each: 9
  rows_of_three:                    # a mill is one of these, filled by one player's men
    - [a1, d1, g1]
    - [b2, d2, f2]
    - [c3, d3, e3]
    - [a4, b4, c4]
    - [e4, f4, g4]
    - [c5, d5, e5]
    - [b6, d6, f6]
    - [a7, d7, g7]
    - [a1, a4, a7]
    - [b2, b4, b6]
    - [c3, c4, c5]
    - [d1, d2, d3]
    - [d5, d6, d7]
    - [e3, e4, e5]
    - [f2, f4, f6]
    - [g1, g4, g7]
  rival: next(me)
  empty_points: point for point in Point if man[point] == none
  men(player): point for point in Point if man[point] == player
  men_left(player): len(men(player)) + in_hand[player]
  in_mill(point): any(all(man[each] == man[point] for each in row) for row in rows_of_three if point in row)
  makes_mill(point, own): any(all(each == point or each in own for each in row) for row in rows_of_three if point in row)
  may_fly: flying and men_left(me) == 3

phases:
  placing:
    about: Take turns to place your nine men.
    turns: clockwise
    turns_each: men_each
    actions: [place]
  moving:
    about: Take turns to move one man.
    turns: clockwise
    actions: [slide, fly]
    if_stuck:
      - end: blocked

actions:
  place:
    about: Put a man from your hand on an empty point.
    choose:
      point: empty_points
    say: "{me} places a man on {point}"
    quietly: true
    do:
      - set: in_hand[me] -= 1
      - call: arrive(point)
  slide:
    about: Slide one of your men along a line to the next point, which must be empty.
    choose:
      from: men(me)
      to: neighbours(board, from)
    when: man[to] == none and not may_fly
    say: "{me} slides from {from} to {to}"
    quietly: true
    do:
      - set: man[from] = none
      - set: moves_since_removal += 1
      - call: arrive(to)
  fly:
    about: With only three men left, move one of them to any empty point.
    choose:
      from: men(me)
      to: empty_points
    when: may_fly
    say: "{me} flies from {from} to {to}"
    quietly: true
    do:
      - set: man[from] = none
      - set: moves_since_removal += 1
      - call: arrive(to)
  remove:
    about: Remove one of your rival's men. A man in a mill is safe, unless all of them are in mills.
    choose:
      point: men(rival)
    when: not in_mill(point) or all(in_mill(each) for each in men(rival))
    say: "{me} closes a mill, and removes {rival}'s man from {point}"
    quietly: true
    do:
      - set: man[point] = none
      - set: moves_since_removal = 0

procedures:
  arrive(point):
    - set: man[point] = me
    - if: in_mill(point)
      then:
        - ask: me
          actions: [remove]

end:
  two_men:
    about: A player with only two men left loses.
    when: men_left(rival) < 3
    winners: me
  blocked:
    about: A player who cannot move loses.
    winners: rival
  drawn:
    about: Too many moves without a removal are a draw.
    when: moves_since_removal == draw_after
    winners: nobody

invariants:
  a player with two men has lost: over or 3 <= men_left(me) <= men_each

measures:
  men_lost: men_each - men_left(me)

strategies:
  miller:
    - do: place                     # close a mill
      if: makes_mill(point, men(me))
    - do: [slide, fly]
      if: makes_mill(to, men(me) - [from])
    - do: place                     # block a mill
      if: makes_mill(point, men(rival))
    - do: [slide, fly]
      if: makes_mill(to, men(rival))
    - do: slide                     # open a mill, to close it again
      if: in_mill(from)
    - do: place                     # take the crossings
      best: len(neighbours(board, point))

examples:
  a mill removes a man, but not from a mill:
    play:
      - place a7
      - place a1
      - place d7
      - place d1
      - place b4
      - place g1
      - remove b4
      - place b4
      - place c3
      - place g7
      - refused: remove a1
      - remove c3
    expect:
      - men(P2) == [a1, d1, g1] and actor == P2
  if all are in mills any man may be removed, and two men lose:
    given:
      phase: moving
      in_hand: {P1: 0, P2: 0}
      man: {a1: P1, d1: P1, g4: P1, b4: P1, a7: P2, d7: P2, g7: P2}
    play: [slide g4 g1, remove d7]
    expect:
      - ending == two_men and winners == [P1]
  a player who cannot move loses:
    given:
      phase: moving
      in_hand: {P1: 0, P2: 0}
      man: {d2: P1, a4: P1, g4: P1, d7: P1, a1: P2, g1: P2, a7: P2, g7: P2}
    play: [slide d2 d1]
    expect:
      - ending == blocked and winners == [P1]
  only three men fly, and moves without a removal draw:
    options: {draw_after: 2}
    given:
      phase: moving
      in_hand: {P1: 0, P2: 0}
      man: {a1: P1, d2: P1, e3: P1, a7: P2, g7: P2, b4: P2, f4: P2}
    play:
      - fly a1 d5
      - refused: fly a7 a1
      - slide a7 a4
    expect:
      - ending == drawn and winners == nobody

display:
  labels: {man: men, in_hand: men in hand}
  colours: {P1: white, P2: black}
  symbols: {P1: ring, P2: ring}
  places:
    in_hand: {as: tokens}
  boards:
    Point:
      colour: sand
      positions: {
        a7: [0, 0], d7: [3, 0], g7: [6, 0],
        b6: [1, 1], d6: [3, 1], f6: [5, 1],
        c5: [2, 2], d5: [3, 2], e5: [4, 2],
        a4: [0, 3], b4: [1, 3], c4: [2, 3], e4: [4, 3], f4: [5, 3], g4: [6, 3],
        c3: [2, 4], d3: [3, 4], e3: [4, 4],
        b2: [1, 5], d2: [3, 5], f2: [5, 5],
        a1: [0, 6], d1: [3, 6], g1: [6, 6]}
