# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Island
about: Settle an island of hexes. The dice say which hexes yield goods, and you trade those and build with them. All goods
  lie open.
players: {min: 2, max: 4}

options:
  target: {about: The points that win., default: 8, min: 3, max: 15}

components:
  enums:
    Good: [timber, stone, wool, grain]
  tables:
    Terrain:
      columns: {yields: none, hexes: 1}
      rows:
        forest: {yields: timber, hexes: 5}
        hills: {yields: stone, hexes: 5}
        pasture: {yields: wool, hexes: 4}
        fields: {yields: grain, hexes: 4}
        lagoon: {}
    Building:
      columns: {cost: [], points: 1, supply: 1}
      rows:
        village: {about: It gathers one good from each hex beside it., cost: [timber, stone, wool, grain], supply: 5}
        town: {about: It gathers two., cost: [stone, stone, wool, grain, grain], points: 2, supply: 4}
  grids:
    Hex: {columns: 5, rows: 5, hexes: hexagon, corners: Corner, sides: Side}
  variables:
    terrain: {type: Terrain or none, per: Hex}
    number: {type: 2..12 or none, per: Hex}
    storm: {type: Hex or none}
    building: {type: Building or none, per: Corner}
    settler: {type: Player or none, per: Corner}
    road: {type: Player or none, per: Side}
    stock: {type: 0.., per: [Player, Good]}
    die: {type: 1..6, per: 1..2}
    offers_made: {type: 0..2}
    highway: {type: Player or none}

terms:
  road_cost: [timber, stone]
  numbers: [2, 3, 3, 4, 4, 5, 5, 6, 6, 8, 8, 9, 9, 10, 10, 11, 11, 12]
  goods(player): stock[player, good] for good in Good
  has(player, bundle): all(stock[player, good] >= count(each == good for each in bundle) for good in bundle)
  homes(player): corner for corner in Corner if settler[corner] == player
  roads(player): side for side in Side if road[side] == player
  open_to(player): corner for corner in Corner if settler[corner] == none or settler[corner] == player
  is_free(corner): settler[corner] == none and all(settler[each] == none for each in neighbours(Corner, corner))
  has_road(corner): any(road[side] == me for side in corner.sides)
  leads_on(corner): settler[corner] == me or (settler[corner] == none and has_road(corner))
  can_raise(kind): has(me, kind.cost) and count(building[corner] == kind for corner in homes(me)) < kind.supply
  way(player): longest_trail(Corner, open_to(player), roads(player))
  rate: 3 if any(len(corner.cells) < 3 for corner in homes(me)) else 4
  from_buildings: sum(building[corner].points for corner in homes(me))
  from_highway: 2 if highway == me else 0

setup:
  - for: hex in Hex
    about: Lay out the terrains at random, and a number on each hex but the lagoon. The storm starts on the lagoon.
    quietly: true
    do:
      - roll: terrain[hex]
        from: kind for kind in Terrain for copy in 1..kind.hexes if copy > count(terrain[each] == kind for each in Hex)
      - if: terrain[hex] == lagoon
        then:
          - set: storm = hex
        else:
          - roll: number[hex]
            from: value for value in distinct(numbers) for copy in 1..2
              if copy + count(number[each] == value for each in Hex) <= count(each == value for each in numbers)

phases:
  landing:
    about: Each player founds two villages with a road each, the second in reverse order. The second gathers at once.
    turns: snake
    turns_each: 2
    actions: [found]
  settling:
    about: Roll the dice, and then trade and build as much as you like. After sixty turns each, the most points win.
    first: starter
    turns: clockwise
    turns_each: 60
    turn:
      - set: offers_made = 0
        about: Your turn begins with two offers to make.
        quietly: true
      - for: each in 1..2
        about: Roll two dice.
        quietly: true
        do:
          - roll: die[each]
      - say: "{me} rolls {die[1] + die[2]}"
      - if: die[1] + die[2] == 7
        about: Each hex with the number rolled yields its good to the buildings at its corners. On a 7, large stocks
          discard and you move the storm.
        then:
          - call: storm_breaks
        else:
          - for: hex in [each for each in Hex if number[each] == die[1] + die[2] and each != storm]
            do:
              - for: corner in [each for each in hex.corners if settler[each] != none]
                do:
                  - call: gather(corner, hex)
      - ask: me
        actions: [lay_road, raise_village, raise_town, ship, offer]
        repeat_until: end_turn

actions:
  found:
    about: Place a village on a corner that is not beside another building, and a road that leads from it.
    choose:
      corner: each for each in Corner if is_free(each)
      side: corner.sides
    say: "{me} founds a village at {corner}"
    do:
      - call: raise(village, corner)
      - set: road[side] = me
        quietly: true
      - for: hex in [each for each in corner.cells if len(homes(me)) == 2 and terrain[each] != lagoon]
        do:
          - call: gather(corner, hex)
  lay_road:
    about: For timber and stone, lay a road that leads on from a building or a road of yours, but not through a rival's
      building. You have fifteen.
    choose:
      side: each for each in Side if road[each] == none and any(leads_on(corner) for corner in each.corners)
    when: has(me, road_cost) and len(roads(me)) < 15
    quietly: true
    do:
      - call: pay(me, road_cost)
      - set: road[side] = me
      - call: award_highway
  raise_village:
    about: For one of each good, raise a village on a road of yours, at a corner that is not beside another building.
    choose:
      corner: each for each in Corner if has_road(each) and is_free(each)
    when: can_raise(village)
    do:
      - call: pay(me, village.cost)
      - call: raise(village, corner)
      - call: award_highway
  raise_town:
    about: For two stone, a wool and two grain, turn a village of yours into a town.
    choose:
      corner: each for each in homes(me) if building[each] == village
    when: can_raise(town)
    do:
      - call: pay(me, town.cost)
      - call: raise(town, corner)
  ship:
    about: Exchange four goods of one sort for one of another. With a building on the coast, three are enough.
    choose:
      give: good for good in Good if stock[me, good] >= rate
      get: Good - [give]
    say: "{me} ships {rate} {give} for 1 {get}"
    quietly: true
    do:
      - set: stock[me, give] -= rate
      - set: stock[me, get] += 1
  offer:
    about: Twice in a turn, offer one or two of your goods for one or two of other sorts. Those who have them answer in
      turn, and the first to accept makes the trade.
    choose:
      give: bundles(goods(me), 1..2)
      get: bundles([2 for good in Good if good not in give], 1..2)
    when: [offers_made < 2, "any(has(rival, get) for rival in others)"]
    say: "{me} offers {give} for {get}"
    quietly: true
    do:
      - set: offers_made += 1
      - call: seek_partner(give, get)

procedures:
  gather(corner, hex):
    - set: stock[settler[corner], terrain[hex].yields] += building[corner].points
      quietly: true
    - say: "{settler[corner]} gathers {building[corner].points} {terrain[hex].yields}"
  raise(kind, corner):
    - set: building[corner] = kind
      quietly: true
    - set: settler[corner] = me
      quietly: true
  pay(player, bundle):
    - for: good in bundle
      quietly: true
      do:
        - set: stock[player, good] -= 1
  hand_over(giver, taker, bundle):
    - call: pay(giver, bundle)
    - for: good in bundle
      quietly: true
      do:
        - set: stock[taker, good] += 1
  seek_partner(give, get):
    - let: traded = false
      type: Boolean
    - for: rival in [each for each in others if has(each, get)]
      do:
        - if: not traded
          then:
            - ask: rival
              one_of:
                accept:
                  about: Make the trade that is offered to you.
                  say: "{rival} accepts"
                  do:
                    - call: hand_over(me, rival, give)
                    - call: hand_over(rival, me, get)
                    - set: traded = true
                decline:
                  say: "{rival} declines"
  storm_breaks:
    - for: player in [each for each in clockwise(me) if sum(goods(each)) > 7]
      do:
        - ask: player
          one_of:
            discard:
              about: On a 7, whoever has more than seven goods loses half of them, rounded down, but no more than eight.
              choose:
                lost: bundles(goods(player), min(sum(goods(player)) // 2, 8))
              do:
                - call: pay(player, lost)
    - ask: me
      one_of:
        move_storm:
          about: On a 7, move the storm. The hex under it yields nothing.
          choose:
            hex: each for each in Hex if each != storm
          quietly: true
          do:
            - set: storm = hex
  award_highway:
    - let: leaders = [each for each in most(way(player) for player in Player) if way(each) >= 5]
    - if: highway not in leaders
      then:
        - set: highway = only(leaders)

end:
  settled:
    about: A player who has the target of points in their own turn wins. A village is worth 1 and a town 2. The highway,
      which is the longest way of five roads or more, is worth 2, and stays with its holder in a tie.
    when: from_buildings + from_highway >= target
    winners: me

scoring:
  parts:
    buildings:
      about: 1 point for each village, and 2 for each town.
      is: from_buildings
    highway:
      about: 2 points for the longest way of five roads or more. In a tie it stays with its holder.
      is: from_highway

invariants:
  no two buildings are neighbours: all(settler[side.corners[1]] == none or settler[side.corners[2]] == none for side in Side)

display:
  colours: {forest: green, hills: grey, pasture: "#a9d46f", fields: yellow, lagoon: water,
    timber: green, stone: grey, wool: "#a9d46f", grain: yellow}
  symbols: {village: house, town: towers, storm: bolt, timber: leaf, stone: hexagon, wool: ring, grain: sun}
  labels: {die: dice}
  places:
    offers_made: {as: hidden}
    stock: {at: player}
  boards:
    Hex: {colour: "#3f83ad", colour_by: terrain}

examples:
  a town gathers two goods, and the storm none:
    players: 2
    given:
      phase: settling
      terrain: {c3: forest, d3: hills}
      number: {c3: 12, d3: 12}
      storm: d3
      building: {c3_ne: town}
      settler: {c3_ne: P2}
    chance: [6, 6]
    expect:
      - stock[P2, timber] == 2 and stock[P2, stone] == 0
  an offer is one decision, and the first to accept has the trade:
    players: 3
    given:
      phase: settling
      stock: {P1: {wool: 2}, P2: {grain: 1}, P3: {grain: 1}}
    chance: [1, 1]
    play: [offer 2 wool grain, decline, accept]
    expect:
      - stock[P1, grain] == 1 and stock[P3, wool] == 2 and stock[P2, grain] == 1
  a seven costs a large stock half:
    players: 2
    given:
      phase: settling
      stock: {P2: {wool: 6, grain: 3}}
    chance: [3, 4]
    play:
      - refused: discard 3 wool
      - discard 3 wool + grain
    expect:
      - stock[P2, wool] == 3 and stock[P2, grain] == 2
  five roads in a row are the highway:
    players: 2
    given:
      phase: settling
      stock: {P1: {timber: 1, stone: 1}}
      road: {c1_north_east: P1, c1_east: P1, c1_south_east: P1, c1_south_west: P1}
    chance: [1, 1]
    play: [lay_road c1_west]
    expect:
      - highway == P1 and score[P1] == 2
