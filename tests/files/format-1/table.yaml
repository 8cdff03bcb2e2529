# A format 1 table with every key. It must open in every later release: never edit it.
format: 1
title: Every key
rules: pack.yaml
options: {zone_from: centre, zone_radius: 4, pass_friends: true, end_spread: 30, seen_needed: 0.6}
units: cm
size: [48 in, 90]
terrain:
  - id: keep
    kind: building
    polygon: [[60, 20], [80, 20], [80, 40], [60, 40]]
    holes: [[[65, 25], [75, 25], [75, 35], [65, 35]]]
  - {id: pond, kind: marsh, circle: {at: [20, 60], diameter: 4}, blocks_sight: true}
  - {id: fence, line: [[90, 10], [90, 30], [100, 30]], blocks_sight: false, blocks_movement: true}
models:
  - {id: tank, side: orks, base: {length: 4, width: 3}, at: [30, 30], facing: 90, class: vehicle, move: 25}
  - {id: scout, side: imperium, base: tiny, at: [50, 40], class: skirmisher, move: 10, zone: 5,
     orders: march, unit: eyes, pinned: false, moving: true, moved: true}
  - {id: marine, side: imperium, base: {diameter: 20 mm}, at: [40, 70], pinned: true}
