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
  infantry: {rank: 1, passable: true}
  scout: {rank: 1, zone: 10, coherency: 20, passable: true, open_to_charges: true}
  vehicle: {rank: 3}
  war-engine:
    rank: 4
    blocks_sight: true
    coherency: 15  # 5 cm for each point of starting damage capacity, of which we take three
    assumed: [coherency]
  cavalry: {rank: 1, passable: true, terrain_as: vehicle}
  walker: {same_as: vehicle}
  super-heavy: {same_as: war-engine, assumed: true}
  knight: {same_as: war-engine, assumed: true}
  titan: {same_as: war-engine, assumed: true}
  praetorian: {same_as: war-engine, assumed: true}

orders:
  advance: {allowance: 1}
  engage: {allowance: 1, charge: true}
  double: {allowance: 2}
  march: {allowance: 3}
  marshal: {allowance: 1}
  hold: {allowance: 1}
  overwatch: {allowance: 0}
  sustained-fire: {allowance: 0}
  charge: {same_as: engage, source: NetEpic's name for it}
  first-fire: {same_as: sustained-fire, source: NetEpic's name for it}

arcs:
  all-round: {width: 360}
  fixed-forward: {direction: 0, width: 90, assumed: [from]}
  forward: {direction: 0, width: 180, assumed: [from]}
  right: {direction: 90, width: 180, assumed: [from]}
  rear: {direction: 180, width: 180, assumed: [from]}
  left: {direction: 270, width: 180, assumed: [from]}

terrain:
  woods: {see_into: 10, blocks_movement: false}
  ruins: {see_into: 10, blocks_movement: false}
  jungle: {see_into: 10, blocks_movement: [vehicle]}
  building: {see_into: 10, blocks_movement: [vehicle, war-engine]}
  fortification: {see_into: 10, blocks_movement: [vehicle, war-engine]}
  river: {blocks_sight: false, blocks_movement: [vehicle], assumed: [blocks_sight]}
  marsh: {blocks_sight: false, blocks_movement: false, assumed: [blocks_sight]}
  scrub: {blocks_sight: false, blocks_movement: false, assumed: [blocks_sight]}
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
  several-moves: the game makes two or three separate moves, and we judge their sum as one
