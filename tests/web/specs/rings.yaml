format: 1
name: Two rings
about: A graph without positions, a variable for each node, and a move of two nodes, with no display section.
players: {min: 2, max: 2}

components:
  enums:
    Point: [n, ne, e, se, s, sw, w, nw, top, right, bottom, left]
  graphs:
    lines_between:
      nodes: Point
      edges:
        n: [ne, nw, top]
        e: [ne, se, right]
        s: [se, sw, bottom]
        w: [sw, nw, left]
        top: [left, right]
        bottom: [left, right]
  variables:
    stone: {type: Player or none, per: Point}

phases:
  placing:
    turns: clockwise
    turns_each: 3
    actions: [put]
  sliding:
    turns: clockwise
    turns_each: 3
    actions: [slide]
    if_stuck: skip

actions:
  put:
    choose:
      point: Point
    when: stone[point] == none
    do:
      - set: stone[point] = me
  slide:
    choose:
      origin: point for point in Point if stone[point] == me
      goal: neighbours(lines_between, origin)
    when: stone[goal] == none
    do:
      - set: stone[origin] = none
      - set: stone[goal] = me

scoring:
  parts:
    inner: count(stone[point] == me for point in [top, right, bottom, left])
