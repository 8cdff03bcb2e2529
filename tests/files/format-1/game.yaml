format: 1
count: 7
table:
  title: One stand holds a valley
  rules: netepic
  size: [1200, 900]
  terrain:
    - {id: west, kind: impassable, polygon: [[0, 300], [450, 300], [450, 500], [0, 500]]}
    - {id: east, kind: impassable, polygon: [[550, 300], [1200, 300], [1200, 500], [550, 500]]}
  models:
    - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
    - {id: first, side: orks, base: {length: 20, width: 20}, at: [500, 320], move: 100}
    - {id: second, side: orks, base: {length: 20, width: 20}, at: [530, 340], move: 100}
    - {id: tank, side: orks, base: {length: 40, width: 30}, at: [470, 250], class: vehicle, move: 250}
actions:
  - {do: orders, model: second, orders: advance}
  - {do: move, model: first, path: [[500, 380]], orders: charge}
  - {do: set, id: first, keys: {data: {wounds: 1, note: Ragnár's}}}
  - {do: remove, id: marine}
  - {do: next-turn}
  - {do: add, terrain: {id: crater, circle: {at: [200, 200], diameter: 40}}}
  - {do: move, model: first, path: [[500, 420.5], [510, 450]]}
