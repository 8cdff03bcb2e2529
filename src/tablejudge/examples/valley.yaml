# One Marine stand holds a valley. Its zone of control stops the ork infantry, but not the tank,
# which infantry cannot pin. Once the first ork has charged the Marine, the second may walk past.
# The situation is from Jarreas Underwood's zone of control proposal; the measurements are ours. Try:
#
#   tablejudge move valley.yaml second 530,440 --picture ruling.png
#   tablejudge move valley.yaml tank 470,500
#   tablejudge breakthrough valley.yaml second --to 530,440
#
# x runs right and y runs up from the table's bottom-left corner. A model's `at` is the centre of
# its base, and `facing` is in degrees clockwise from up. Bare numbers are millimetres; any length
# may carry its own unit, such as `12 in` or `2.5 cm`.
title: One stand holds a valley
rules: netepic
# options: {on_entry: free-shot}    # the other reading: pass the Marine, and be shot at
size: [1200, 900]

terrain:
  - {id: west, kind: impassable, polygon: [[0, 300], [450, 300], [450, 500], [0, 500]]}
  - {id: east, kind: impassable, polygon: [[550, 300], [1200, 300], [1200, 500], [550, 500]]}

models:
  - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
  # `move` is how far it goes on Advance orders; a charge doubles it.
  - {id: first, side: orks, base: {length: 20, width: 20}, at: [500, 320], move: 100}
  - {id: second, side: orks, base: {length: 20, width: 20}, at: [530, 340], move: 100}
  # A model is infantry unless its `class` says otherwise.
  - {id: tank, side: orks, base: {length: 40, width: 30}, at: [470, 250], move: 250, class: vehicle}
