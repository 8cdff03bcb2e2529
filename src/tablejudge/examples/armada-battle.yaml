# Two fleets of eight have met among islands. The ships' names and the position are made up. Try:
#
#   tablejudge draw armada-battle.yaml --picture battle.png
#   tablejudge sight armada-battle.yaml monolith boomboat --position right --picture ruling.png
#   tablejudge targets armada-battle.yaml monolith
#   tablejudge sail armada-battle.yaml monolith --target smasher --picture course.png
#   tablejudge cover armada-battle.yaml boomboat --step 1 --picture cover.png
#
# x runs right and y runs up from the table's bottom-left corner. A model's `at` is the centre of
# its base, and `facing` is in degrees clockwise from up.
title: A fleet action among islands
rules: armada
units: in                  # for bare numbers here, in questions and in answers
size: [48, 36]
wind: 315                  # it blows from the top left

terrain:
  # Islands, rocks and fog block sight. A sandbank does not.
  - id: long-isle
    kind: island
    polygon: [[20.6, 14.2], [21.8, 13.1], [23.4, 13.3], [24.5, 14.6], [24.3, 16.1], [25, 17.4],
              [24.2, 18.6], [22.8, 18.7], [21.9, 17.6], [21.8, 16.2], [20.8, 15.5]]
  - id: crab-isle
    kind: island
    polygon: [[5, 27], [6.4, 25.4], [8.6, 25.2], [9.8, 26.2], [8.2, 26.8], [7.6, 28.2], [8.6, 29.4],
              [10.2, 29.4], [9.4, 31], [7, 31.4], [5.2, 29.8]]
  - id: gull-isle
    kind: island
    polygon: [[38, 6], [39.6, 4.4], [42.2, 4.6], [43.6, 6.4], [42.8, 8.4], [40.4, 9], [38.6, 8]]
  - {id: tooth, kind: rocks, circle: {at: [22, 25.2], diameter: 1.6}}
  - {id: fang, kind: rocks, polygon: [[11.4, 6.6], [12.6, 6], [13.4, 7], [12.8, 8.1], [11.7, 7.8]]}
  - id: fog-bank
    kind: fog
    polygon: [[31, 26.4], [33, 25], [36.4, 25.2], [39.4, 26.6], [40.4, 29], [38.6, 31], [35, 31.4],
              [32.2, 30.4], [30.6, 28.4]]
  - id: shoal
    kind: sandbank
    polygon: [[20.4, 6.4], [22, 5], [25, 4.8], [27, 6], [26.6, 7.8], [24, 8.8], [21.4, 8.2]]

models:
  # `base` is a size from the rules, or your own: {length: 110 mm, width: 35 mm}.
  # Each `move` and `turn` is invented: take yours from the ships' cards.
  - {id: monolith, side: dust, base: extra-large, at: [16, 20], facing: 5, move: 3, turn: 30}
  - {id: obelisk, side: dust, base: large, at: [15, 13], facing: 15, move: 4, turn: 30}
  - {id: sphinx, side: dust, base: large, at: [17.5, 27.5], facing: 20, move: 4, turn: 30}
  - {id: jackal, side: dust, base: medium, at: [17, 6.5], facing: 350, move: 5, turn: 45}
  - {id: scarab, side: dust, base: medium, at: [10, 17], facing: 30, move: 5, turn: 45}
  - {id: ibis, side: dust, base: small, at: [25, 30.5], facing: 100, move: 5, turn: 45}
  - {id: asp, side: dust, base: small, at: [27.5, 11], facing: 60, move: 5, turn: 45}
  - {id: locust, side: dust, base: small, at: [12.5, 23.5], facing: 45, move: 5, turn: 45}

  - {id: smasher, side: orcs, base: large, at: [27.5, 18.4], facing: 190, move: 4, turn: 30}
  - {id: hulk, side: orcs, base: extra-large, at: [34, 15], facing: 205, move: 3, turn: 30}
  - {id: hammer, side: orcs, base: large, at: [30.5, 5.5], facing: 170, move: 4, turn: 30}
  - {id: ripper, side: orcs, base: medium, at: [26.5, 25], facing: 200, move: 5, turn: 45}
  - {id: gnasher, side: orcs, base: medium, at: [30.8, 29.4], facing: 250, move: 5, turn: 45}  # half in fog
  - {id: boomboat, side: orcs, base: small, at: [32, 21.5], facing: 225, move: 5, turn: 45}
  - {id: basher, side: orcs, base: small, at: [20, 22.8], facing: 280, move: 5, turn: 45}
  - {id: runt, side: orcs, base: small, at: [39.5, 19], facing: 260, move: 5, turn: 45}
