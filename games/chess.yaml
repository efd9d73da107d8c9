# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Chess
about: Checkmate the rival king. The draws that a player could claim happen at once.
players: {min: 2, max: 2}

components:
  tables:
    Man:
      columns: {ways: [], range: 1}
      rows:
        pawn: {about: "One square forward, or two from its first square. It takes one square diagonally forward.
          Just after a pawn has moved two, a rival pawn may take it as if it had moved one."}
        knight: {about: "Two squares one way and one the other, over any men."}
        bishop: {about: Any distance diagonally., ways: [north_east, south_east, south_west, north_west], range: 7}
        rook: {about: Any distance along a rank or a file., ways: [north, east, south, west], range: 7}
        queen: {about: Any distance in a straight line., ways: Direction, range: 7}
        king: {about: "One square, or two towards a rook to castle: the rook then jumps over it. Neither may have moved,
          the way must be clear, and the king may not leave or cross an attacked square.", ways: Direction}
  grids:
    Square: {columns: 8, rows: 8}
  variables:
    man: {type: Man or none, per: Square}
    side: {type: Player or none, per: Square}
    may_castle: {type: Boolean, per: Square}    # true of a rook's corner, until that rook or its king has moved
    passed: {type: Square or none}              # where a pawn can be taken en passant
    quiet_moves: {type: 0..}                    # since the last capture or pawn move

terms:
  rival: next(me)
  army(player): square for square in Square if side[square] == player
  rank(square, player): square.row if player == P1 else 9 - square.row
  forward: north if me == P1 else south
  slants(player): "[north_west, north_east] if player == P1 else [south_west, south_east]"
  leaps(square): each for each in Square if abs((each.column - square.column) * (each.row - square.row)) == 2
  empty: square for square in Square if man[square] == none
  in_sight(square, way): ray(square, way, empty)

  strikes(from, way, square): way in (slants(side[from]) if man[from] == pawn else man[from].ways)
    and len(between(from, square)) < man[from].range
  attacked(square, by): any(side[from] == by and man[from] == knight for from in leaps(square))
    or any(side[from] == by and strikes(from, way.opposite, square)
      for way in Direction for from in in_sight(square, way))
  in_check(player): any(man[square] == king and attacked(square, next(player)) for square in army(player))

  slides(from): to for way in man[from].ways for to in first(in_sight(from, way), man[from].range) if side[to] != me
  jumps(from): to for to in leaps(from) if side[to] != me
  advances(from): to for to in first(in_sight(from, forward), 2 if rank(from, me) == 2 else 1) if man[to] == none
  takings(from): to for way in slants(me) for to in first(ray(from, way), 1) if side[to] == rival or to == passed
  castlings(from): between(from, corner)[2] for corner in [a1, h1, a8, h8]
    if may_castle[corner] and side[corner] == me and all(man[each] == none for each in between(from, corner))
    and not attacked(from, rival) and not attacked(between(from, corner)[1], rival)
  reach(from): advances(from) + takings(from) if man[from] == pawn else jumps(from) if man[from] == knight
    else slides(from) + castlings(from) if man[from] == king else slides(from)
  promotes(from): man[from] == pawn and rank(from, me) == 7
  others_than_kings: square for square in Square if man[square] != none and man[square] != king

setup:
  - for: square in Square
    about: Each side has a rook, knight, bishop, queen, king, bishop, knight and rook on its first rank, from a to h,
      and eight pawns on its second.
    quietly: true
    do:
      - for: player in [each for each in Player if rank(square, each) <= 2]
        do:
          - set: side[square] = player
          - set: man[square] = pawn if rank(square, player) == 2
              else [rook, knight, bishop, queen, king, bishop, knight, rook][square.column]
          - set: may_castle[square] = man[square] == rook

phases:
  playing:
    about: White begins.
    turns: clockwise
    actions: [move, promote]
    if_stuck:
      - if: in_check(me)
        then: [end: checkmate]
        else: [end: stalemate]

actions:
  move:
    about: Move one of your men, and take any rival man on the square that it reaches. Your king must not be in check
      afterwards.
    choose:
      from: army(me)
      to: reach(from)
    when: not promotes(from)
    say: "{me} moves the {man[from]} from {from} to {to}"
    quietly: true
    do:
      - call: play(from, to)
    afterwards: not in_check(me)
  promote:
    about: A pawn that moves to the last rank becomes a queen, a rook, a bishop or a knight.
    choose:
      from: square for square in army(me) if promotes(square)
      to: advances(from) + takings(from)
      becomes: [queen, rook, bishop, knight]
    say: "{me} moves the pawn from {from} to {to}, where it becomes a {becomes}"
    quietly: true
    do:
      - call: play(from, to)
      - set: man[to] = becomes
    afterwards: not in_check(me)

procedures:
  play(from, to):
    - set: quiet_moves = 0 if man[from] == pawn or man[to] != none else quiet_moves + 1
    - if: man[from] == pawn and to == passed
      then:
        - call: lift(Square[to.column, from.row])
    - if: man[from] == king
      then:
        - set: may_castle[a1 if me == P1 else a8] = false
        - set: may_castle[h1 if me == P1 else h8] = false
        - if: abs(to.column - from.column) == 2
          then:
            - call: shift(Square[8 if to.column == 7 else 1, from.row], only(between(from, to)))
    - set: passed = none
    - call: shift(from, to)
    - if: man[to] == pawn and any(man[each] == pawn and side[each] == rival
        for way in [east, west] for each in first(ray(to, way), 1))
      then:
        - set: passed = only(between(from, to))
  shift(from, to):
    - set: man[to] = man[from]
    - set: side[to] = side[from]
    - set: may_castle[to] = false
    - call: lift(from)
  lift(square):
    - set: man[square] = none
    - set: side[square] = none
    - set: may_castle[square] = false

end:
  checkmate:
    about: A player who is in check and has no move loses.
    winners: rival
  stalemate:
    about: It is a draw if the player to move has no move, and is not in check.
    winners: nobody
  too_little_material:
    about: It is a draw if the kings are left with one knight at most, or only with bishops on squares of one colour.
    when:
      - all(man[each] == knight or man[each] == bishop for each in others_than_kings)
      - len(others_than_kings) <= 1 or (all(man[each] == bishop for each in others_than_kings)
        and len(distinct((each.column + each.row) % 2 for each in others_than_kings)) == 1)
    winners: nobody
  repetition:
    about: It is a draw when a position occurs for the third time, with the same player to move and the same rights.
    when: quiet_moves >= 8 and repetitions(man, side, may_castle, passed, next_player) >= 3
    winners: nobody
  fifty_moves:
    about: It is a draw after fifty moves each without a capture or a pawn move, unless the last one mates.
    when: quiet_moves >= 100 and can(rival, move, promote)
    winners: nobody

invariants:
  each side has one king: all(count(man[square] == king for square in army(player)) == 1 for player in Player)

display:
  labels: {P1: White, P2: Black}
  colours: {P1: white, P2: black}
  symbols: {pawn: chess_pawn, knight: chess_knight, bishop: chess_bishop, rook: chess_rook, queen: chess_queen,
    king: chess_king}
  places:
    may_castle: {as: hidden}
    passed: {as: hidden}
  boards:
    Square: {style: chequered, colour: "#c89b66"}

examples:
  the fool's mate:
    play: [move f2 f3, move e7 e5, move g2 g4, move d8 h4]
    expect:
      - ending == checkmate
      - winners == [P2]
  a pinned man cannot move:
    play:
      - move e2 e4
      - move e7 e5
      - move d1 h5
      - refused: move f7 f6
    expect:
      - actor == P2
  castling moves the rook too:
    play: [move e2 e4, move e7 e5, move g1 f3, move b8 c6, move f1 c4, move f8 c5, move e1 g1]
    expect:
      - man[f1] == rook
      - not may_castle[a1]
  a pawn is taken in passing:
    play: [move e2 e4, move a7 a6, move e4 e5, move d7 d5, move e5 d6]
    expect:
      - man[d5] == none
  a pawn may become a knight:
    play: [move a2 a4, move b7 b5, move a4 b5, move h7 h6, move b5 b6, move h6 h5, move b6 a7, move h5 h4,
      promote a7 b8 knight]
    expect:
      - man[b8] == knight and side[b8] == P1
  the third time is a draw:
    play: [move g1 f3, move g8 f6, move f3 g1, move f6 g8, move g1 f3, move g8 f6, move f3 g1, move f6 g8]
    expect:
      - ending == repetition
