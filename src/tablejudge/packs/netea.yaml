# Left out: dangerous terrain tests, cover saves, counter-charges, and war engines' own assault rules.
title: Epic Armageddon, by the NetEA tournament pack
source: the NetEA tournament pack
extends: netepic
units: cm

options:
  zone_radius: 5
  zone_binds: all
  zone_edge: inside
  zone_lost: contact
  moved_keeps_zone: true
  start_inside: must-leave
  on_entry: forbid
  charge_through: nearest
  attackers: 2
  pinned_may_move: true
  pass_friends: false
  coherency: 5
  template: 7.4
  models_block: none
  seen_needed: 1
  partial_to_hit: -1
  arc_needed: {value: 0, assumed: true}
  lines_from: {value: whole-base, assumed: true}
  zone_from: {value: edge, assumed: true}
  contact_gap: {value: 0.1 mm, assumed: true}
  coherency_from: {value: edge, assumed: true}
  under_template: {value: touched, assumed: true}

classes:
  infantry: {rank: 1, passable: true, cover_beside: [vehicle, war-engine], cover_on: [overwatch]}
  scout:
    rank: 1
    zone: 10
    coherency: 20
    passable: true
    open_to_charges: true
    cover_beside: [vehicle, war-engine]
    cover_on: [overwatch]
  vehicle: {rank: 3, takes_cover: true, assumed: [takes_cover]}
  war-engine:
    rank: 4
    blocks_sight: true
    coherency: 15  # 5 cm for each point of starting damage capacity, of which we take three
    takes_cover: true
    assumed: [coherency, takes_cover]
  cavalry:
    rank: 1
    passable: true
    terrain_as: vehicle
    cover_beside: [vehicle, war-engine]
    cover_on: [overwatch]
  walker: {same_as: vehicle}
  super-heavy: {same_as: war-engine, assumed: true}
  knight: {same_as: war-engine, assumed: true}
  titan: {same_as: war-engine, assumed: true}
  praetorian: {same_as: war-engine, assumed: true}

orders:
  advance: {allowance: 1}
  engage: {allowance: 1, charge: true, shoots: false}
  double: {allowance: 2}
  march: {allowance: 3, shoots: false}
  marshal: {allowance: 1}
  hold: {allowance: 1}
  overwatch: {allowance: 0}
  sustained-fire: {allowance: 0}
  charge: {same_as: engage, source: NetEpic's name for it}
  first-fire: {same_as: sustained-fire, source: NetEpic's name for it}

# Each weapon has its own number, so there is a sum and no die.
modifiers:
  cover: {by: cover, value: -1, when_partial: true}
  orders: {by: shooter-orders, values: {double: -1, marshal: -1, sustained-fire: 1}}

arcs:
  all-round: {width: 360}
  fixed-forward: {direction: 0, width: 90, assumed: [from]}
  forward: {direction: 0, width: 180, assumed: [from]}
  right: {direction: 90, width: 180, assumed: [from]}
  rear: {direction: 180, width: 180, assumed: [from]}
  left: {direction: 270, width: 180, assumed: [from]}

terrain:
  woods: {see_into: 10, blocks_movement: false, cover: true}
  ruins: {see_into: 10, blocks_movement: false, cover: true}
  jungle: {see_into: 10, blocks_movement: [vehicle], cover: true}
  building: {see_into: 10, blocks_movement: [vehicle, war-engine], cover: true}
  fortification: {see_into: 10, blocks_movement: [vehicle, war-engine], cover: true}
  river: {blocks_sight: false, blocks_movement: [vehicle], cover: [infantry, scout], assumed: [blocks_sight]}
  marsh: {blocks_sight: false, blocks_movement: false, cover: [infantry, scout], assumed: [blocks_sight]}
  scrub: {blocks_sight: false, blocks_movement: false, cover: [infantry, scout], assumed: [blocks_sight]}
  open: {blocks_sight: false, blocks_movement: false, assumed: [blocks_sight]}
  hill: {hill: true, height: 1, assumed: [height]}
  cliffs: {blocks_sight: true, blocks_movement: true, assumed: [blocks_sight]}
  impassable: {blocks_sight: true, blocks_movement: true, assumed: [blocks_sight]}

assumptions:
  pinned-stays: ""
  start-inside: ""
  contact: contact counts only where a move ends, and with an enemy it needs an engage action
  nearest: which enemy is nearest is measured between bases, from where the charger starts
  falls-short: a charge heads straight for a model if, going on, it would pass within 1 mm of it
  class-ranks: the ranks are ours, and hold no one in place
  scouts: a scout is infantry
  any-of-base: a model is in terrain that gives cover if any of its base is
  several-moves: the game makes two or three separate moves, and we judge their sum as one
