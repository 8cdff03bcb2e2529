cases:
  - name: a-gap-and-its-width
    why: "Bases 9 cm apart leave 3 cm between their zones, 1 cm more than the runner needs."
    table:
      rules: netepic
      size: [350, 900]
      models:
        - {id: m1, side: imperium, base: {length: 20, width: 20}, at: [40, 400]}
        - {id: m2, side: imperium, base: {length: 20, width: 20}, at: [120, 400]}
        - {id: m3, side: imperium, base: {length: 20, width: 20}, at: [230, 400]}
        - {id: m4, side: imperium, base: {length: 20, width: 20}, at: [310, 400]}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [175, 330]}
    question: {ask: screen, model: runner, to: [175, 470]}
    expect: {sealed: false, chain: [], gaps: [{between: [m2, m3], width: 30, close_by: 10}]}

  - name: a-gap-at-the-table-edge
    why: "The last zone ends 25 mm short of it."
    table:
      rules: netepic
      size: [345, 900]
      models:
        - {id: m1, side: imperium, base: {length: 20, width: 20}, at: [40, 400]}
        - {id: m2, side: imperium, base: {length: 20, width: 20}, at: [120, 400]}
        - {id: m3, side: imperium, base: {length: 20, width: 20}, at: [200, 400]}
        - {id: m4, side: imperium, base: {length: 20, width: 20}, at: [280, 400]}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [160, 330]}
    question: {ask: screen, model: runner, to: [160, 470]}
    expect: {sealed: false, gaps: [{between: [m4, null], width: 25}]}

  - name: an-exact-fit-is-shut-if-the-edge-is-inside
    why: "At 8 cm the runner would touch both zones."
    table:
      rules: netepic
      options: {zone_edge: inside}
      size: [340, 900]
      models:
        - {id: m1, side: imperium, base: {length: 20, width: 20}, at: [40, 400]}
        - {id: m2, side: imperium, base: {length: 20, width: 20}, at: [120, 400]}
        - {id: m3, side: imperium, base: {length: 20, width: 20}, at: [220, 400]}
        - {id: m4, side: imperium, base: {length: 20, width: 20}, at: [300, 400]}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [170, 330]}
    question: {ask: screen, model: runner, to: [170, 470]}
    expect: {sealed: true, chain: [m1, m2, m3, m4], gaps: [], path: null}

  - name: the-chain-has-nothing-to-spare
    why: "The stand behind the line is not needed."
    table:
      rules: netepic
      size: [320, 900]
      models:
        - {id: m1, side: imperium, base: {length: 20, width: 20}, at: [40, 400]}
        - {id: m2, side: imperium, base: {length: 20, width: 20}, at: [120, 400]}
        - {id: m3, side: imperium, base: {length: 20, width: 20}, at: [200, 400]}
        - {id: m4, side: imperium, base: {length: 20, width: 20}, at: [280, 400]}
        - {id: reserve, side: imperium, base: {length: 20, width: 20}, at: [150, 440]}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [160, 330]}
    question: {ask: screen, model: runner, to: [160, 600]}
    expect: {sealed: true, chain: [m1, m2, m3, m4]}

  - name: terrain-is-part-of-the-chain
    why: "The Marine alone would not do."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: west, polygon: [[0, 300], [450, 300], [450, 500], [0, 500]]}
        - {id: east, polygon: [[550, 300], [1200, 300], [1200, 500], [550, 500]]}
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [500, 200]}
    question: {ask: screen, model: runner, to: [500, 600]}
    expect: {sealed: true, chain: [west, marine, east]}

  - name: a-goal-inside-a-zone
    why: "The nearest place to stand is 10 mm of base, 30 mm of zone and half a base from the marine."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [500, 200]}
    question: {ask: screen, model: runner, to: [500, 440]}
    expect: {sealed: false, to: [500, 450]}

  - name: a-gate-is-open-to-a-tank-that-turns
    why: "It lies across a 40 mm gate, but is 30 mm wide."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: west, polygon: [[0, 300], [480, 300], [480, 320], [0, 320]]}
        - {id: east, polygon: [[520, 300], [1200, 300], [1200, 320], [520, 320]]}
      models:
        - {id: runner, side: orks, base: {length: 60, width: 30}, at: [500, 200], facing: 90}
    question: {ask: screen, model: runner, to: [500, 420]}
    expect: {sealed: false, gaps: [{between: [west, east], width: 40, close_by: 10}]}

  - name: too-long-for-the-bend
    why: "A base w wide rounds a corner between lanes W wide if it is at most 2(W sqrt 2 - w) long: 53 mm here."
    table:
      rules: netepic
      size: [400, 400]
      terrain:
        - {id: inner, polygon: [[140, 0], [400, 0], [400, 260], [140, 260]]}
        - {id: outer, line: [[100, 0], [100, 300], [400, 300]]}
      models:
        - {id: runner, side: orks, base: {length: 60, width: 30}, at: [120, 100]}
    question: {ask: screen, model: runner, to: [350, 280]}
    expect: {sealed: true, chain: [inner, outer]}

  - name: short-enough-for-the-bend
    why: "With lanes of 45 mm the limit is 67 mm."
    table:
      rules: netepic
      size: [400, 400]
      terrain:
        - {id: inner, polygon: [[145, 0], [400, 0], [400, 255], [145, 255]]}
        - {id: outer, line: [[100, 0], [100, 300], [400, 300]]}
      models:
        - {id: runner, side: orks, base: {length: 60, width: 30}, at: [122, 100]}
    question: {ask: screen, model: runner, to: [350, 278]}
    expect: {sealed: false}

  - name: no-charge-is-needed
    why: "The way round is within its move."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [500, 300], move: 300}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [450, 300], move: 100}
    question: {ask: breakthrough, model: runner, to: [500, 500]}
    expect: {found: true, proven: true, moves: [{model: runner}]}

  - name: a-charge-shortens-the-way
    why: "Round the zone is over 225 mm; round the bases is under 210."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [500, 300], move: 215}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [400, 400], move: 100}
    question: {ask: breakthrough, model: runner, to: [500, 500]}
    expect: {found: true, proven: true, moves: [{model: boy, orders: charge}, {model: runner}]}

  - name: infantry-cannot-open-a-line-of-tanks
    why: "It would not pin them."
    table:
      rules: netepic
      size: [320, 900]
      models:
        - {id: m1, side: imperium, base: {length: 20, width: 20}, at: [40, 400], class: vehicle}
        - {id: m2, side: imperium, base: {length: 20, width: 20}, at: [120, 400], class: vehicle}
        - {id: m3, side: imperium, base: {length: 20, width: 20}, at: [200, 400], class: vehicle}
        - {id: m4, side: imperium, base: {length: 20, width: 20}, at: [280, 400], class: vehicle}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [160, 330], move: 200}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [120, 320], move: 100}
    question: {ask: breakthrough, model: runner, to: [160, 470]}
    expect: {found: false, proven: true, moves: []}

  - name: a-friend-on-other-orders-is-no-help
    why: "Only a friend with Charge orders, or none, may be used."
    table:
      rules: netepic
      size: [320, 900]
      models:
        - {id: m1, side: imperium, base: {length: 20, width: 20}, at: [40, 400]}
        - {id: m2, side: imperium, base: {length: 20, width: 20}, at: [120, 400]}
        - {id: m3, side: imperium, base: {length: 20, width: 20}, at: [200, 400]}
        - {id: m4, side: imperium, base: {length: 20, width: 20}, at: [280, 400]}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [160, 330], move: 200}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [120, 320], move: 100, orders: advance}
    question: {ask: breakthrough, model: runner, to: [160, 470]}
    expect: {found: false, proven: true}

  - name: one-charge-opens-the-way-for-the-next
    why: "Two lines. Only the biker can reach the second, and only once the first is broken."
    table:
      rules: netepic
      size: [160, 900]
      models:
        - {id: m1, side: imperium, base: {length: 20, width: 20}, at: [40, 400]}
        - {id: m2, side: imperium, base: {length: 20, width: 20}, at: [120, 400]}
        - {id: n1, side: imperium, base: {length: 20, width: 20}, at: [40, 520]}
        - {id: n2, side: imperium, base: {length: 20, width: 20}, at: [120, 520]}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [80, 330], move: 400}
        - {id: biker, side: orks, base: {length: 20, width: 20}, at: [120, 320], move: 150}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [40, 320], move: 40}
    question: {ask: breakthrough, model: runner, to: [80, 600]}
    expect: {found: true, proven: true, moves: [{model: boy}, {model: biker}, {model: runner}]}

  - name: one-friend-cannot-break-two-lines
    why: "Each line takes a charge."
    table:
      rules: netepic
      size: [160, 900]
      models:
        - {id: m1, side: imperium, base: {length: 20, width: 20}, at: [40, 400]}
        - {id: m2, side: imperium, base: {length: 20, width: 20}, at: [120, 400]}
        - {id: n1, side: imperium, base: {length: 20, width: 20}, at: [40, 520]}
        - {id: n2, side: imperium, base: {length: 20, width: 20}, at: [120, 520]}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [80, 330], move: 400}
        - {id: biker, side: orks, base: {length: 20, width: 20}, at: [120, 320], move: 150}
    question: {ask: breakthrough, model: runner, to: [80, 600]}
    expect: {found: false, proven: true}

  - name: a-charger-can-plug-the-gap
    why: "The Marine guards a 25 mm gate from behind, and can be reached only by standing in it."
    table:
      rules: netepic
      size: [200, 900]
      terrain:
        - {id: west, line: [[0, 400], [87.5, 400]]}
        - {id: east, line: [[112.5, 400], [200, 400]]}
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [100, 425], zone: 70}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [100, 300], move: 400}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [60, 300], move: 200}
    question: {ask: breakthrough, model: runner, to: [100, 600]}
    expect: {found: false, proven: true}

  - name: a-friend-may-charge-to-get-out-of-the-way
    why: "The tank fills the only gate, and has an enemy to charge behind it."
    table:
      rules: netepic
      size: [200, 900]
      terrain:
        - {id: west, polygon: [[0, 390], [80, 390], [80, 410], [0, 410]]}
        - {id: east, polygon: [[120, 390], [200, 390], [200, 410], [120, 410]]}
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [40, 200]}
        - {id: runner, side: orks, base: {length: 20, width: 20}, at: [100, 300], move: 400}
        - {id: tank, side: orks, base: {length: 40, width: 30}, at: [100, 400], class: vehicle, move: 200}
    question: {ask: breakthrough, model: runner, to: [100, 600]}
    expect: {found: true, proven: true, moves: [{model: tank, orders: charge}, {model: runner}]}
