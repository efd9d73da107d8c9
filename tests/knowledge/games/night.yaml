format: 1
name: Night
players: {min: 4, max: 4}
components:
  enums: {Role: [seer, wolf, baker, miller]}
  pieces: {Card: {attributes: {role: Role}, starts_in: pack}}
  zones:
    pack: {holds: Card, seen_by: nobody}
    identity: {holds: Card, per: Player, seen_by: owner}
  variables:
    bitten: {type: Boolean, per: Player}
    omen: {type: 0..1, seen_by: nobody}
terms:
  those(role): player for player in Player if top(identity[player]).role == role
setup:
  - shuffle: pack
  - for: player in Player
    do: [{move: top(pack), to: "identity[player]"}]
  - roll: omen
  - for: player in those(baker)
    secretly: true
    do:
      - {show: omen, to: player}
      - {tell: card.role == miller, about: "card in identity[next(player)]", to: player}
  - ask: those(seer)
    secretly: true
    one_of:
      peek: {choose: {whom: others}, do: [{show: "identity[whom]", to: me}]}
  - ask: those(wolf)
    secretly: true
    if_stuck: [say: the wolf goes hungry]
    one_of:
      bite: {choose: {victim: others}, when: victim != P4 and me != P4, do: [set: "bitten[victim] = true"]}
phases:
  day: {turns: clockwise, turns_each: 1, actions: [talk]}
actions: {talk: {}}
