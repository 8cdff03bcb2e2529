# A mob is about to assault Marines in a wood. The armies and their speeds are made up. Try:
#
#   tablejudge move netea-battle.yaml boy-2 58.5,48 --orders engage --picture assault.png
#   tablejudge sight netea-battle.yaml boy-2 marine-2
#   tablejudge reach netea-battle.yaml wagon-3 --orders double --picture reach.png
#   tablejudge coherency netea-battle.yaml scout
#
# x runs right and y runs up from the table's bottom-left corner. A model's `at` is the centre of
# its base, and `facing` is in degrees clockwise from up. A model is infantry unless its `class` says
# otherwise. `move` is one move: `engage` makes one, `double` two and `march` three.
title: Assault into the wood
rules: netea
units: cm                  # for bare numbers here, in questions and in answers
size: [120, 90]

terrain:
  # Woods, ruins and buildings are seen into for 10 cm, and never through.
  - id: wood
    kind: woods
    polygon: [[47, 50], [52, 45], [64, 44.5], [70, 50], [69, 62], [60, 67], [49, 62]]
  - {id: ruins, kind: ruins, polygon: [[12, 57], [22, 57], [22, 67], [12, 67]]}
  - {id: depot, kind: building, polygon: [[102, 62], [112, 62], [112, 70], [102, 70]]}
  - {id: crag, kind: cliffs, polygon: [[24, 38], [30, 35], [36, 39], [34, 45], [26, 45]]}
  # A river stops only vehicles. The ford is the gap between its two reaches.
  - {id: upper-river, kind: river, polygon: [[96, 43], [120, 47], [120, 51], [96, 47]]}
  - {id: lower-river, kind: river, polygon: [[74, 0], [78, 0], [80, 38], [89, 42], [89, 46], [76, 41]]}

models:
  # They hold the near edge of the wood.
  - {id: marine-1, side: imperium, unit: marine, base: stand, at: [54, 51], facing: 180, move: 15}
  - {id: marine-2, side: imperium, unit: marine, base: stand, at: [58.5, 50], facing: 180, move: 15}
  - {id: marine-3, side: imperium, unit: marine, base: stand, at: [63, 51], facing: 180, move: 15}
  - {id: marine-4, side: imperium, unit: marine, base: stand, at: [56, 55], facing: 180, move: 15}
  - {id: marine-5, side: imperium, unit: marine, base: stand, at: [61, 55], facing: 180, move: 15}

  # Scouts may stand 20 cm apart, and their zones reach 10.
  - {id: scout-1, side: imperium, unit: scout, base: stand, at: [16, 62], facing: 180, move: 15, class: scout}
  - {id: scout-2, side: imperium, unit: scout, base: stand, at: [32, 60], facing: 180, move: 15, class: scout}

  - {id: predator-1, side: imperium, unit: predator, base: {length: 3.5, width: 2.2}, at: [86, 68], facing: 180, move: 30, class: vehicle}
  - {id: predator-2, side: imperium, unit: predator, base: {length: 3.5, width: 2.2}, at: [91, 69], facing: 180, move: 30, class: vehicle}
  - {id: predator-3, side: imperium, unit: predator, base: {length: 3.5, width: 2.2}, at: [96, 68], facing: 180, move: 30, class: vehicle}

  - {id: warhound, side: imperium, unit: warhound, base: {diameter: 6}, at: [74, 74], facing: 180, move: 30, class: war-engine}

  # The front rank is one move from the Marines.
  - {id: boy-1, side: orks, unit: boy, base: stand, at: [53, 38], move: 15}
  - {id: boy-2, side: orks, unit: boy, base: stand, at: [58, 38.5], move: 15}
  - {id: boy-3, side: orks, unit: boy, base: stand, at: [63, 38], move: 15}
  - {id: boy-4, side: orks, unit: boy, base: stand, at: [55.5, 34], move: 15}
  - {id: boy-5, side: orks, unit: boy, base: stand, at: [60.5, 34], move: 15}
  - {id: boy-6, side: orks, unit: boy, base: stand, at: [65.5, 34], move: 15}

  # They may drive over the boyz, but cross the river only at the ford.
  - {id: wagon-1, side: orks, unit: wagon, base: {length: 3.5, width: 2.2}, at: [57, 27], move: 30, class: vehicle}
  - {id: wagon-2, side: orks, unit: wagon, base: {length: 3.5, width: 2.2}, at: [62, 27], move: 30, class: vehicle}
  - {id: wagon-3, side: orks, unit: wagon, base: {length: 3.5, width: 2.2}, at: [67, 27], move: 30, class: vehicle}

  - {id: grot-1, side: orks, unit: grot, base: stand, at: [92, 30], move: 15}
  - {id: grot-2, side: orks, unit: grot, base: stand, at: [97, 31], move: 15}
  - {id: grot-3, side: orks, unit: grot, base: stand, at: [102, 30], move: 15}

  - {id: fortress, side: orks, unit: fortress, base: {length: 7, width: 4.5}, at: [32, 20], move: 30, class: war-engine}
