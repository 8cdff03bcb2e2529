format: 1
count: 4
table:
  title: Riders through the barn
  rules: netea
  units: cm
  size: [120, 90]
  terrain:
    - {id: barn, kind: building, polygon: [[20, 20], [30, 20], [30, 26], [20, 26]]}
  models:
    - {id: riders, side: guard, base: {length: 2, width: 4}, at: [25, 15], class: cavalry, move: 20}
    - {id: boyz, side: orks, base: {length: 2, width: 4}, at: [60, 60], class: infantry, move: 15}
actions:
  - {do: move, model: boyz, path: [[55, 55]]}
  - {do: move, model: riders, path: [[25, 32]]}
  - {do: next-turn}
  - {do: move, model: riders, path: [[25, 48]]}
