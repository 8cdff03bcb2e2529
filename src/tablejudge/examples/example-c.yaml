# Nothing is in the way, but only 15 mm of the boomboat's 50 lie in the arc: partial.
# The situation is example C of Scarhandpainting's "KoW Armada: Visibility Breakdown"; the
# measurements are ours. Try:
#
#   tablejudge sight example-c.yaml monolith boomboat --position right --picture ruling.png
#
# x runs right and y runs up from the table's bottom-left corner. A model's `at` is the centre of
# its base, and `facing` is in degrees clockwise from up. Bare numbers are millimetres; any length
# may carry its own unit, such as `12 in` or `2.5 cm`.
title: "Example C: in plain sight, but mostly outside the arc"
rules: armada
size: [1200, 900]

models:
  - id: monolith
    side: dust             # models of different sides are enemies
    base: {length: 125, width: 30}
    at: [300, 300]
    facing: 0
  # Bring it back to y = 360, and the shot becomes full.
  - id: boomboat
    side: orcs
    base: {length: 50, width: 30}
    at: [600, 372.5]
    facing: 0
