# The island hides only the boomboat's stern. More than half is seen and in the arc: full.
# The situation is example B of Scarhandpainting's "KoW Armada: Visibility Breakdown"; the
# measurements are ours. Try:
#
#   tablejudge sight example-b.yaml monolith boomboat --position right --picture ruling.png
#
# x runs right and y runs up from the table's bottom-left corner. A model's `at` is the centre of
# its base, and `facing` is in degrees clockwise from up. Bare numbers are millimetres; any length
# may carry its own unit, such as `12 in` or `2.5 cm`.
title: "Example B: enough of the target shows"
rules: armada
size: [1200, 900]

terrain:
  # Raise both 290s to 315, and the shot becomes partial.
  - id: isle
    kind: island           # island, rocks and fog block sight; sandbank does not
    polygon: [[560, 200], [580, 200], [580, 290], [560, 290]]

models:
  - id: monolith
    side: dust             # models of different sides are enemies
    base: {length: 125, width: 30}
    at: [300, 300]
    facing: 0
  - id: boomboat
    side: orcs
    base: {length: 50, width: 30}
    at: [600, 300]
    facing: 0
