# Forty against forty, at the start of a movement phase. The armies and their speeds are made up. Try:
#
#   tablejudge draw netepic-battle.yaml --picture battle.png
#   tablejudge reach netepic-battle.yaml boy-4 --orders charge --picture reach.png
#   tablejudge screen netepic-battle.yaml grot-3 --to 18,58
#   tablejudge coherency netepic-battle.yaml scout
#   tablejudge barrage netepic-battle.yaml orks
#
# x runs right and y runs up from the table's bottom-left corner. A model's `at` is the centre of
# its base, and `facing` is in degrees clockwise from up. A model is infantry unless its `class` says
# otherwise. `move` is how far it goes on Advance orders; a charge doubles it.
title: Orks storm the line
rules: netepic
units: cm                  # for bare numbers here, in questions and in answers
size: [120, 90]

terrain:
  # Buildings and impassable ground block movement and sight. Woods block sight alone.
  - id: ridge
    kind: impassable
    polygon: [[25, 44], [28, 41], [32, 42], [34, 47], [34, 54], [31, 59], [26, 58], [24.5, 52]]
  - {id: factory, kind: building, polygon: [[72, 44], [80, 44], [80, 56], [76, 56], [76, 52], [72, 52]]}
  - {id: depot, kind: building, polygon: [[94, 72], [104, 72], [104, 78], [94, 78]]}
  - {id: silo, kind: building, circle: {at: [42, 78], diameter: 6}}
  - {id: hut, kind: building, polygon: [[20, 14], [26, 12], [27.5, 16.5], [21.5, 18.5]]}
  - id: east-wood
    kind: woods
    polygon: [[85, 46], [89, 43.5], [96, 44], [101, 46.5], [100, 50], [94, 50.5], [88, 49.5]]
  - id: west-wood
    kind: woods
    polygon: [[4, 64], [9, 60.5], [15, 62], [18, 68], [15, 74], [8, 75], [3.5, 70]]

models:
  # A skirmish line across the gap between the ridge and the factory.
  - {id: tactical-1, side: imperium, unit: tactical, base: stand, at: [38, 51], facing: 180, move: 10}
  - {id: tactical-2, side: imperium, unit: tactical, base: stand, at: [45.5, 52], facing: 180, move: 10}
  - {id: tactical-3, side: imperium, unit: tactical, base: stand, at: [53, 51.5], facing: 180, move: 10}
  - {id: tactical-4, side: imperium, unit: tactical, base: stand, at: [60.5, 52], facing: 180, move: 10}
  - {id: tactical-5, side: imperium, unit: tactical, base: stand, at: [68, 51], facing: 180, move: 10}

  # A second line behind it.
  - {id: reserve-1, side: imperium, unit: reserve, base: stand, at: [44, 63], facing: 180, move: 10}
  - {id: reserve-2, side: imperium, unit: reserve, base: stand, at: [49, 64], facing: 180, move: 10}
  - {id: reserve-3, side: imperium, unit: reserve, base: stand, at: [54, 63.5], facing: 180, move: 10}
  - {id: reserve-4, side: imperium, unit: reserve, base: stand, at: [59, 64], facing: 180, move: 10}
  - {id: reserve-5, side: imperium, unit: reserve, base: stand, at: [64, 63], facing: 180, move: 10}
  - {id: reserve-6, side: imperium, unit: reserve, base: stand, at: [54, 68.5], facing: 180, move: 10}

  # Dug in along the wood, and not moving this turn.
  - {id: heavy-1, side: imperium, unit: heavy, base: stand, at: [84, 54], facing: 180, move: 10, orders: first-fire}
  - {id: heavy-2, side: imperium, unit: heavy, base: stand, at: [88, 52.5], facing: 180, move: 10, orders: first-fire}
  - {id: heavy-3, side: imperium, unit: heavy, base: stand, at: [92, 53], facing: 180, move: 10, orders: first-fire}
  - {id: heavy-4, side: imperium, unit: heavy, base: stand, at: [96, 54.5], facing: 180, move: 10, orders: first-fire}
  - {id: heavy-5, side: imperium, unit: heavy, base: stand, at: [87, 58], facing: 180, move: 10, orders: first-fire}
  - {id: heavy-6, side: imperium, unit: heavy, base: stand, at: [93, 58.5], facing: 180, move: 10, orders: first-fire}

  # Too thinly spread: scout-5 is out of coherency, and the line has a hole.
  - {id: scout-1, side: imperium, unit: scout, base: stand, at: [3, 46], facing: 180, move: 10}
  - {id: scout-2, side: imperium, unit: scout, base: stand, at: [8, 48], facing: 180, move: 10}
  - {id: scout-3, side: imperium, unit: scout, base: stand, at: [13, 47], facing: 180, move: 10}
  - {id: scout-4, side: imperium, unit: scout, base: stand, at: [11, 53], facing: 180, move: 10}
  - {id: scout-5, side: imperium, unit: scout, base: stand, at: [23.4, 45.5], facing: 180, move: 10}

  # Jump troops, ready to counter-charge.
  - {id: assault-1, side: imperium, unit: assault, base: stand, at: [26, 66], facing: 160, move: 15}
  - {id: assault-2, side: imperium, unit: assault, base: stand, at: [30, 67], facing: 160, move: 15}
  - {id: assault-3, side: imperium, unit: assault, base: stand, at: [34, 68], facing: 160, move: 15}
  - {id: assault-4, side: imperium, unit: assault, base: stand, at: [25, 70.5], facing: 160, move: 15}
  - {id: assault-5, side: imperium, unit: assault, base: stand, at: [29, 71.5], facing: 160, move: 15}
  - {id: assault-6, side: imperium, unit: assault, base: stand, at: [33, 72.5], facing: 160, move: 15}

  # Bikes on the flank.
  - {id: bike-1, side: imperium, unit: bike, base: {length: 3, width: 2}, at: [106, 52], facing: 200, move: 30, class: cavalry}
  - {id: bike-2, side: imperium, unit: bike, base: {length: 3, width: 2}, at: [110, 50], facing: 200, move: 30, class: cavalry}
  - {id: bike-3, side: imperium, unit: bike, base: {length: 3, width: 2}, at: [114, 48.5], facing: 200, move: 30, class: cavalry}
  - {id: bike-4, side: imperium, unit: bike, base: {length: 3, width: 2}, at: [109, 57], facing: 200, move: 30, class: cavalry}
  - {id: bike-5, side: imperium, unit: bike, base: {length: 3, width: 2}, at: [113, 55.5], facing: 200, move: 30, class: cavalry}

  # Tanks pin infantry, and infantry's zones do not bind them.
  - {id: tank-1, side: imperium, unit: tank, base: {length: 4, width: 2.5}, at: [72, 70], facing: 180, move: 20, class: vehicle}
  - {id: tank-2, side: imperium, unit: tank, base: {length: 4, width: 2.5}, at: [78, 71.5], facing: 180, move: 20, class: vehicle}
  - {id: tank-3, side: imperium, unit: tank, base: {length: 4, width: 2.5}, at: [84, 70], facing: 180, move: 20, class: vehicle}

  # Walkers.
  - {id: walker-1, side: imperium, unit: walker, base: {diameter: 2}, at: [72, 62], facing: 180, move: 10, class: walker}
  - {id: walker-2, side: imperium, unit: walker, base: {diameter: 2}, at: [76, 63], facing: 180, move: 10, class: walker}
  - {id: walker-3, side: imperium, unit: walker, base: {diameter: 2}, at: [80, 62], facing: 180, move: 10, class: walker}

  # A titan pins everything.
  - {id: titan, side: imperium, base: {diameter: 6}, at: [56, 80], facing: 180, move: 15, class: titan}

  # The first wave, within a charge of the skirmish line.
  - {id: boy-1, side: orks, unit: boy, base: stand, at: [39, 40], facing: 0, move: 10}
  - {id: boy-2, side: orks, unit: boy, base: stand, at: [44, 41], facing: 0, move: 10}
  - {id: boy-3, side: orks, unit: boy, base: stand, at: [49, 40], facing: 0, move: 10}
  - {id: boy-4, side: orks, unit: boy, base: stand, at: [54, 41.5], facing: 0, move: 10}
  - {id: boy-5, side: orks, unit: boy, base: stand, at: [59, 40], facing: 0, move: 10}
  - {id: boy-6, side: orks, unit: boy, base: stand, at: [64, 41], facing: 0, move: 10}
  - {id: boy-7, side: orks, unit: boy, base: stand, at: [47, 36], facing: 0, move: 10}
  - {id: boy-8, side: orks, unit: boy, base: stand, at: [61, 35.5], facing: 0, move: 10}

  # Waiting for the first wave to open a way.
  - {id: nob-1, side: orks, unit: nob, base: stand, at: [50, 30], facing: 0, move: 10}
  - {id: nob-2, side: orks, unit: nob, base: stand, at: [54, 31], facing: 0, move: 10}
  - {id: nob-3, side: orks, unit: nob, base: stand, at: [58, 30], facing: 0, move: 10}
  - {id: nob-4, side: orks, unit: nob, base: stand, at: [52, 26], facing: 0, move: 10}
  - {id: nob-5, side: orks, unit: nob, base: stand, at: [56, 26], facing: 0, move: 10}

  # Facing the scouts.
  - {id: grot-1, side: orks, unit: grot, base: stand, at: [8, 34], facing: 10, move: 10}
  - {id: grot-2, side: orks, unit: grot, base: stand, at: [12, 35], facing: 10, move: 10}
  - {id: grot-3, side: orks, unit: grot, base: stand, at: [16, 34], facing: 10, move: 10}
  - {id: grot-4, side: orks, unit: grot, base: stand, at: [20, 35], facing: 10, move: 10}
  - {id: grot-5, side: orks, unit: grot, base: stand, at: [10, 30], facing: 10, move: 10}
  - {id: grot-6, side: orks, unit: grot, base: stand, at: [14, 30.5], facing: 10, move: 10}
  - {id: grot-7, side: orks, unit: grot, base: stand, at: [18, 30], facing: 10, move: 10}

  # Facing the wood.
  - {id: loota-1, side: orks, unit: loota, base: stand, at: [84, 38], facing: 350, move: 10}
  - {id: loota-2, side: orks, unit: loota, base: stand, at: [88, 39], facing: 350, move: 10}
  - {id: loota-3, side: orks, unit: loota, base: stand, at: [92, 38], facing: 350, move: 10}
  - {id: loota-4, side: orks, unit: loota, base: stand, at: [96, 39.5], facing: 350, move: 10}
  - {id: loota-5, side: orks, unit: loota, base: stand, at: [87, 34], facing: 350, move: 10}
  - {id: loota-6, side: orks, unit: loota, base: stand, at: [93, 34], facing: 350, move: 10}

  # Fast enough to run the gap once it opens.
  - {id: biker-1, side: orks, unit: biker, base: {length: 3, width: 2}, at: [68, 30], facing: 340, move: 30, class: cavalry}
  - {id: biker-2, side: orks, unit: biker, base: {length: 3, width: 2}, at: [72, 31.5], facing: 340, move: 30, class: cavalry}
  - {id: biker-3, side: orks, unit: biker, base: {length: 3, width: 2}, at: [76, 33], facing: 340, move: 30, class: cavalry}
  - {id: biker-4, side: orks, unit: biker, base: {length: 3, width: 2}, at: [70, 25], facing: 340, move: 30, class: cavalry}
  - {id: biker-5, side: orks, unit: biker, base: {length: 3, width: 2}, at: [74, 26.5], facing: 340, move: 30, class: cavalry}

  # Buggies on the flank.
  - {id: buggy-1, side: orks, unit: buggy, base: {length: 3, width: 2}, at: [105, 30], facing: 10, move: 30, class: cavalry}
  - {id: buggy-2, side: orks, unit: buggy, base: {length: 3, width: 2}, at: [109, 29], facing: 10, move: 30, class: cavalry}
  - {id: buggy-3, side: orks, unit: buggy, base: {length: 3, width: 2}, at: [113, 30], facing: 10, move: 30, class: cavalry}
  - {id: buggy-4, side: orks, unit: buggy, base: {length: 3, width: 2}, at: [109, 24], facing: 10, move: 30, class: cavalry}

  # Wagons drive through infantry's zones.
  - {id: wagon-1, side: orks, unit: wagon, base: {length: 4, width: 2.5}, at: [30, 27], facing: 15, move: 25, class: vehicle}
  - {id: wagon-2, side: orks, unit: wagon, base: {length: 4, width: 2.5}, at: [35, 25.5], facing: 15, move: 25, class: vehicle}
  - {id: wagon-3, side: orks, unit: wagon, base: {length: 4, width: 2.5}, at: [40, 24], facing: 15, move: 25, class: vehicle}

  # The two giants.
  - {id: fortress, side: orks, base: {length: 6, width: 4}, at: [84, 18], facing: 345, move: 15, class: super-heavy}
  - {id: gargant, side: orks, base: {diameter: 7}, at: [55, 13], facing: 0, move: 10, class: titan}
