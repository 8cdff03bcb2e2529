# The boomboat is inside the monolith's right arc, but an island hides most of it: partial.
# The situation is example A of Scarhandpainting's "KoW Armada: Visibility Breakdown"; the
# measurements are ours. Try:
#
#   tablejudge sight example-a.yaml monolith boomboat --position right --picture ruling.png
#
# x runs right and y runs up from the table's bottom-left corner. A model's `at` is the centre of
# its base, and `facing` is in degrees clockwise from up. Bare numbers are millimetres; any length
# may carry its own unit, such as `12 in` or `2.5 cm`.
title: "Example A: an island hides most of the target"
rules: armada
size: [1200, 900]

terrain:
  # Lower both 315s to 290, and the shot becomes full.
  - id: isle
    kind: island           # island, rocks and fog block sight; sandbank does not
    polygon: [[560, 200], [580, 200], [580, 315], [560, 315]]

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
