# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Go
about: Surround more of the board than your rival. These rules count area, and let no position come twice.
players: {min: 2, max: 2}

options:
  size: {about: The number of lines each way., default: 9, min: 3, max: 19}
  komi: {about: "White's points for moving second. White also wins a tie, so 7 is a komi of 7.5.", default: 7, min: 0, max: 20}

components:
  grids:
    Point: {columns: size, rows: size}
  variables:
    stone: {type: Player or none, per: Point}
    passes: {type: 0..2}

terms:
  rival: next(me)
  points_of(holder): point for point in Point if stone[point] == holder
  group(point): region(Point, point, points_of(stone[point]))
  touches(points, holder): any(stone[each] == holder for point in points for each in neighbours(Point, point))
  breathes(point): touches([point], none) or touches(group(point), none)

phases:
  playing:
    about: Black begins. Two passes in a row end the game, so capture all dead stones first.
    turns: clockwise
    actions: [place, pass]
    until: passes == 2

actions:
  place:
    about: Place a stone on an empty point, and capture each rival group that then has no liberty. Your own group must
      be left with a liberty, and the board must not be as it was at any earlier time.
    choose:
      point: points_of(none)
    say: "{me} plays {point}"
    quietly: true
    do:
      - set: stone[point] = me
      - set: passes = 0
      - for: beside in neighbours(Point, point)
        do:
          - if: stone[beside] == rival and not breathes(beside)
            then:
              - say: "{me} captures {len(group(beside))}"
              - for: captive in group(beside)
                do: [set: "stone[captive] = none"]
    afterwards: [breathes(point), repetitions(stone) == 1]
  pass:
    about: Place no stone.
    quietly: true
    do: [set: passes += 1]

scoring:
  parts:
    stones: {about: "1 point for each of your stones on the board.", is: len(points_of(me))}
    territory:
      about: 1 point for each empty point in an area that only your stones touch.
      is: sum(len(area) for area in regions(Point, points_of(none)) if touches(area, me) and not touches(area, rival))
    compensation: {about: "White gets {komi} points for moving second.", is: komi if me == P2 else 0}
  tie_breaks:
    moved_second: {about: "White wins a tie.", is: 1 if me == P2 else 0}

invariants:
  every group has a liberty: all(breathes(point) for point in Point if stone[point] != none)

display:
  labels: {P1: Black, P2: White, compensation: komi}
  colours: {P1: black, P2: white}
  boards:
    Point: {colour: "#e2b866", style: intersections}

examples:
  a stone without a liberty is captured:
    play: [place a2, place a1, place b1]
    expect:
      - stone[a1] == none
  suicide is not allowed:
    play:
      - place a2
      - pass
      - place b1
      - refused: place a1
    expect:
      - actor == P2
  a ko cannot be taken back at once:
    play:
      - place a2
      - place b2
      - place b1
      - place c1
      - pass
      - place a1
      - refused: place b1
      - place e5
      - place e6
      - place b1
    expect:
      - stone[a1] == none
  an empty area counts for the only colour that it touches:
    options: {size: 3, komi: 0}
    play: [place b1, pass, place b2, pass, place b3, place c2, pass, pass]
    expect:
      - score[P1] == 6
      - score[P2] == 1
