cases:
  - name: square-round-a-block
    why: "The centre passes 10 mm outside two corners: 2 x sqrt(40² + 60²) + 120."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: rock, polygon: [[450, 350], [550, 350], [550, 450], [450, 450]]}
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [400, 400]}
    question: {ask: route, model: ork, to: [600, 400]}
    expect: {found: true, length: 264.222051019, proven: true}

  - name: route-through-an-exact-fit
    why: "To the mouth of the gap, 40 mm through it, and on: 50 + 40 + 50."
    table: &gate
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: west, polygon: [[0, 300], [490, 300], [490, 320], [0, 320]]}
        - {id: east, polygon: [[510, 300], [1200, 300], [1200, 320], [510, 320]]}
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [470, 250]}
        - {id: nob, side: orks, base: {length: 20, width: 20.001}, at: [100, 100]}
    question: {ask: route, model: ork, to: [530, 370]}
    expect: {found: true, length: 140}

  - name: no-route-for-a-hair-wider
    why: "A thousandth of a millimetre too wide."
    table: *gate
    question: {ask: route, model: nob, to: [530, 370]}
    expect: {found: false, shut_by: [west, east], proven: true}

  - name: no-route-along-a-seam
    why: "Two blocks share a side, and even a point of a base has a width."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: west, polygon: [[0, 300], [500, 300], [500, 320], [0, 320]]}
        - {id: east, polygon: [[500, 300], [1200, 300], [1200, 320], [500, 320]]}
      models:
        - {id: ork, side: orks, base: {diameter: 0.001}, at: [500, 250]}
    question: {ask: route, model: ork, to: [500, 400]}
    expect: {found: false, shut_by: [west, east]}

  - name: route-between-zones-that-touch
    why: "The base is exactly 3 cm from both stands, which is outside."
    table: &pickets
      rules: netepic
      size: [160, 900]
      models:
        - {id: left, side: imperium, base: {diameter: 20}, at: [30, 400]}
        - {id: right, side: imperium, base: {diameter: 20}, at: [130, 400]}
        - {id: ork, side: orks, base: {diameter: 20}, at: [80, 300]}
    question: {ask: route, model: ork, to: [80, 500]}
    expect: {found: true, length: 200}

  - name: no-route-where-the-edge-is-inside
    why: "The same gap under the other reading."
    table: *pickets
    question: {ask: route, model: ork, to: [80, 500], options: {zone_edge: inside}}
    expect: {found: false, shut_by: [left, right]}

  - name: routes-keep-out-of-zones-under-free-shots
    why: "A move may cross the zones, but a route does not."
    table: *pickets
    question: {ask: route, model: ork, to: [80, 500], options: {zone_edge: inside, on_entry: free-shot}}
    expect: {found: false}

  - name: round-a-shrunken-zone
    why: "It starts 40 mm from the centre and may come no closer: half a circle."
    table: &inside
      rules: netepic
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {diameter: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {diameter: 20}, at: [460, 400]}
    question: {ask: route, model: ork, to: [540, 400]}
    expect: {found: true, length: 125.663706144}

  - name: across-a-zone-that-it-must-leave
    why: "Only the base is in the way: sqrt(40² - 20²) + sqrt(60² - 20²) + 20 (pi - acos(1/2) - acos(1/3))."
    table: *inside
    question: {ask: route, model: ork, to: [560, 400], options: {start_inside: must-leave}}
    expect: {found: true, length: 108.478272345}

  - name: no-stopping-in-a-zone-that-it-must-leave
    why: "The goal is still inside."
    table: *inside
    question: {ask: route, model: ork, to: [540, 400], options: {start_inside: must-leave}}
    expect: {found: false, shut_by: [marine]}

  - name: a-charge-that-bends-on-the-edge-of-the-zone
    why: "Only the slot between the rocks leads in. To its line on the zone's edge, sqrt(30² + 40²), then 29.9."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: rocks, polygon: [[460, 370], [490, 370], [490, 410], [510, 410], [510, 370], [540, 370], [540, 440], [460, 440]]}
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [470, 310]}
    question: {ask: route, model: ork, target: marine}
    expect: {found: true, length: 79.9}
    tolerance: 0.001

  - name: route-over-a-friend
    why: "With pass_friends the friend is no obstacle on the way."
    table:
      rules: netepic
      options: {pass_friends: true}
      size: [1200, 900]
      models:
        - {id: ork, side: orks, base: {diameter: 20}, at: [400, 400]}
        - {id: nob, side: orks, base: {diameter: 20}, at: [500, 400]}
    question: {ask: route, model: ork, to: [600, 400]}
    expect: {found: true, length: 200}

  - name: a-turned-corner-charges-soonest
    why: "Its corner reaches sqrt(200) ahead: 100 - 10 - 14.142 - 0.1."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [400, 400]}
    question: {ask: route, model: ork, target: marine, turning: true}
    expect: {found: true, length: 75.757864376, proven: true}
    tolerance: 0.02

  - name: reach-round-the-end-of-a-wall
    why: "Half a disc of 100 mm on its own side, and half a disc of the last 40 mm round the end."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: wall, line: [[500, 0], [500, 460]]}
      models:
        - {id: ork, side: orks, base: {diameter: 0.001}, at: [499.9995, 400], move: 100}
    question: {ask: reach, model: ork}
    expect: {area: 18221.237391}
    tolerance: 9
