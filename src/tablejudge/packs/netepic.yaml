title: NetEpic, with the 2002 zone of control proposal
source: Jarreas Underwood's 2002 proposal
units: cm

options:
  zone_radius: 3
  zone_from: {value: edge, source: "our reading of the 2002 proposal, which also centres a template"}
  zone_edge: outside
  charge_through: {value: overlapping, source: "NetEpic 3.0.3, the French edition"}
  on_entry: forbid
  moved_keeps_zone: {value: true, assumed: true, source: the proposal says only that moving units have none}
  pass_friends: {value: false, assumed: true}
  contact_gap: {value: 0.1 mm, assumed: true}
  zone_binds: pinnable
  zone_lost: pinned
  start_inside: {value: no-closer, assumed: true}
  coherency:
    value: 6
    other_reading: 3
    assumed: true
    source: the proposal spaces a skirmish line at 6 cm, but calls 3 cm the coherency distance
  coherency_from: {value: edge, assumed: true}
  template: 6
  under_template: {value: touched, assumed: true}

# The proposal itself fixes only that infantry ranks below tanks.
classes:
  infantry: {rank: 1}
  cavalry: {rank: 2, source: a later NetEpic edition}
  walker: {rank: 2, source: a later NetEpic edition}
  vehicle: {rank: 3, source: a later NetEpic edition}
  super-heavy: {rank: 4, source: a later NetEpic edition}
  knight: {rank: 4, source: a later NetEpic edition}
  titan: {rank: 5, source: a later NetEpic edition}
  praetorian: {rank: 5, source: a later NetEpic edition}

orders:
  first-fire: {allowance: 0, source: a 1997 NetEpic draft}
  advance: {allowance: 1, source: a 1997 NetEpic draft}
  charge: {allowance: 2, charge: true, source: a 1997 NetEpic draft}
usual_orders: advance

bases:
  stand: {length: 20 mm, width: 20 mm, assumed: true}

terrain:
  impassable: {blocks_sight: true, blocks_movement: true, assumed: true}
  building: {blocks_sight: true, blocks_movement: true, assumed: true}
  woods: {blocks_sight: true, blocks_movement: false, see_into: 10, assumed: true}
  hill: {hill: true, height: 1, assumed: true}
  open: {blocks_sight: false, blocks_movement: false, assumed: true}

assumptions:
  pinned-stays: a pinned model may not move
  start-inside: a model that starts inside a zone may stay, leave or charge, but come no closer
  turning: turning is free, but the ground that the base sweeps counts
  solid: bases, blocking terrain and the table's edge are solid
  starting-overlap: an overlap that a move starts with counts only if it deepens
  contact: contact counts only where a move ends, and with an enemy it needs Charge orders
  half-by-area: half a base means half its area
  inside-blocker: a point inside something that blocks sight neither sees nor is seen
  depth-seen: depth into terrain is measured along the shortest line between the two bases
