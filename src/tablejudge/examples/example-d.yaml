# Broadside to broadside, the boomboat's narrow arc covers under half of the monolith: partial.
# The situation is example D of Scarhandpainting's "KoW Armada: Visibility Breakdown"; the
# measurements are ours. Try:
#
#   tablejudge sight example-d.yaml boomboat monolith --position left --picture ruling.png
#
# x runs right and y runs up from the table's bottom-left corner. A model's `at` is the centre of
# its base, and `facing` is in degrees clockwise from up. Bare numbers are millimetres; any length
# may carry its own unit, such as `12 in` or `2.5 cm`.
title: "Example D: a small ship fires at a long one"
rules: armada
size: [1200, 900]

models:
  - id: monolith
    side: dust             # models of different sides are enemies
    base: {length: 125, width: 30}
    at: [300, 300]
    facing: 0
  # Make it 75 long, and the shot becomes full.
  - id: boomboat
    side: orcs
    base: {length: 50, width: 30}
    at: [600, 300]
    facing: 0
