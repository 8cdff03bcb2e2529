# Four stands, 6 cm apart, span a narrow table. Their zones of control meet, so no infantry gets
# through until one of them is pinned. Try:
#
#   tablejudge screen skirmish-line.yaml runner --to 160,470 --picture ruling.png
#   tablejudge breakthrough skirmish-line.yaml runner --to 160,470
#   tablejudge coherency skirmish-line.yaml line
#   tablejudge barrage skirmish-line.yaml imperium
#
# x runs right and y runs up from the table's bottom-left corner. A model's `at` is the centre of
# its base, and `facing` is in degrees clockwise from up. Bare numbers are millimetres; any length
# may carry its own unit, such as `12 in` or `2.5 cm`.
title: A skirmish line
rules: netepic
# options: {zone_from: centre}      # measured this way, the line leaks
size: [320, 900]

models:
  # Models that share a `unit` must keep coherency. Move m3 to x = 220 to open a gap.
  - {id: m1, side: imperium, base: {length: 20, width: 20}, at: [40, 400], unit: line}
  - {id: m2, side: imperium, base: {length: 20, width: 20}, at: [120, 400], unit: line}
  - {id: m3, side: imperium, base: {length: 20, width: 20}, at: [200, 400], unit: line}
  - {id: m4, side: imperium, base: {length: 20, width: 20}, at: [280, 400], unit: line}
  # `move` is how far it goes on Advance orders; a charge doubles it.
  - {id: runner, side: orks, base: {length: 20, width: 20}, at: [160, 330], move: 200}
  - {id: boy, side: orks, base: {length: 20, width: 20}, at: [120, 320], move: 100}
