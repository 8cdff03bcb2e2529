# Left out: war engines, and the limit of two attackers on one stand.
title: Epic Armageddon, the zone rule of the NetEA tournament pack
source: the NetEA tournament pack
extends: netepic
units: cm

options:
  zone_radius: 5
  zone_binds: all
  zone_edge: inside
  zone_lost: contact
  start_inside: must-leave
  coherency: 5
  # We have no NetEA source for the rest, and borrow it from NetEpic.
  zone_from: {value: edge, assumed: true}
  charge_through: {value: none, assumed: true}
  on_entry: {value: forbid, assumed: true}
  moved_keeps_zone: {value: true, assumed: true}
  pass_friends: {value: false, assumed: true}
  contact_gap: {value: 0.1 mm, assumed: true}
  coherency_from: {value: edge, assumed: true}
  template: {value: 6, assumed: true}
  under_template: {value: touched, assumed: true}

# Ranks decide only who is pinned. Zones take no notice of them.
classes:
  infantry: {rank: 1, assumed: true}
  scout: {rank: 1, zone: 10}
  cavalry: {rank: 2, assumed: true}
  walker: {rank: 2, assumed: true}
  vehicle: {rank: 3, assumed: true}
  super-heavy: {rank: 4, assumed: true}
  knight: {rank: 4, assumed: true}
  titan: {rank: 5, assumed: true}
  praetorian: {rank: 5, assumed: true}

orders:
  first-fire: {allowance: 0, assumed: true}
  advance: {allowance: 1, assumed: true}
  charge: {allowance: 2, charge: true, assumed: true}

assumptions:
  start-inside: ""
  allowance: orders multiply a model's move as they do in NetEpic
  charge: as in NetEpic, a charge runs straight from a zone's edge into contact with its model
  ranks: classes pin each other as they do in NetEpic
