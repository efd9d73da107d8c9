format: 1
name: Freight
players: {min: 2, max: 2}
components:
  enums:
    Town: [mill, ford, keep]
    Good: [wood, clay, ore]
    Paint: [red, blue]
  tables:
    Road:
      columns: {start: mill, goal: ford, length: 2, colour: red}
      rows:
        high: {}
        low: {colour: blue}
        lane: {start: keep, length: 3}
  graphs:
    roads: {nodes: Town, edges_from: Road, ends: [start, goal]}
  variables:
    holder: {type: Player or none, per: Road}
    cargo: {type: 0.., per: 1..5}
    tolls: {type: 0.., per: [Player, 1..5]}
    price: {type: 0.., per: Good}
    ordered: {type: 0..}
phases:
  only: {turns: clockwise, turns_each: 3, actions: [build, load, order]}
actions:
  build:
    choose:
      road: Road
      pay: bundles([3 for good in Good], 3)
    do:
      - set: holder[road] = me
  load:
    choose: {bay: 1..5}
    do:
      - set: cargo[bay] += tolls[me, 1] + price[wood]
  order:
    choose: {amount: 1..5, good: Good}
    do:
      - set: ordered += amount
