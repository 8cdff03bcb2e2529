title: Barrages
cases:
  - name: four-corners-on-the-rim
    why: "The inner corners are 36 mm apart one way and 48 mm the other, so all four lie on a circle 60 mm across."
    table: &square
      rules: netepic
      size: [400, 400]
      models:
        - {id: a, side: imperium, base: stand, at: [172, 166]}
        - {id: b, side: imperium, base: stand, at: [228, 166]}
        - {id: c, side: imperium, base: stand, at: [172, 234]}
        - {id: d, side: imperium, base: stand, at: [228, 234]}
    question: {ask: barrage, side: imperium}
    expect: {count: 4, at: [200, 200]}

  - name: a-hair-off-centre-loses-two
    why: "A tenth of a millimetre to the left, the right-hand corners are 30.06 mm away."
    table: *square
    question: {ask: barrage, side: imperium, at: [199.9, 200]}
    expect: {count: 2, models: [a, c]}

  - name: by-centres-only-neighbours
    why: "Centres are 56 mm apart across the table, and 68 mm apart up it."
    table: *square
    question: {ask: barrage, side: imperium, options: {under_template: centre}}
    expect: {count: 2}

  - name: a-centre-on-the-rim-is-under-half
    why: "The rim curves away from a line through the stand's centre, so it covers less than half."
    table: *square
    question: {ask: barrage, side: imperium, at: [142, 166], options: {under_template: half}}
    expect: {count: 0}

  - name: one-millimetre-further-in-is-half
    why: "Over the stand's 20 mm the rim falls back by 0.57 mm on average, which 1 mm makes up for."
    table: *square
    question: {ask: barrage, side: imperium, at: [143, 166], options: {under_template: half}}
    expect: {count: 1, models: [a]}
