# Format 1 cases with every key. They must open in every later release: never edit them.
format: 1
title: Club rulings
cases:
  - name: table-in-a-file
    why: Three times 25 cm.
    table: table.yaml
    question: {ask: move, model: tank, path: [[33, 34]]}
    expect: {legal: true, length: 5, allowance: 75}
  - name: table-inside
    why: The base is 10 mm from the edge, and goes 15.
    table:
      rules: netepic
      size: [300, 300]
      models:
        - {id: ork, side: orks, base: stand, at: [20, 100]}
    question: {ask: move, model: ork, path: [[5, 100]]}
    expect: {violations: [{code: off-table, by: null, after: 10}]}
    tolerance: 0.001
