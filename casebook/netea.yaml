cases:
  - name: zones-reach-5-cm
    why: "The bases start 8 cm apart."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 300]}
    question: {ask: move, model: ork, path: [[500, 340]]}
    expect: {legal: false, violations: [{code: zone, by: marine, after: 30}]}

  - name: scouts-reach-10-cm
    why: "The bases start 13 cm apart."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: scout, side: imperium, base: {length: 20, width: 20}, at: [500, 400], class: scout}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 250]}
    question: {ask: move, model: ork, path: [[500, 300]]}
    expect: {legal: false, violations: [{code: zone, by: scout, after: 30}]}

  - name: zones-bind-every-class
    why: "A titan must respect infantry."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 300], class: titan}
    question: {ask: move, model: ork, path: [[500, 340]]}
    expect: {legal: false, violations: [{code: zone, by: marine, after: 30}]}

  - name: exactly-5-cm-is-inside
    why: "It stops on the edge."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 300]}
    question: {ask: move, model: ork, path: [[500, 330]]}
    expect: {legal: false, violations: [{code: zone, by: marine, after: 30}]}

  - name: a-hair-further-is-outside
    why: "5.001 cm away."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 300]}
    question: {ask: move, model: ork, path: [[500, 329.99]]}
    expect: {legal: true}

  - name: any-contact-removes-a-zone
    why: "Infantry cannot pin the tank, but takes its zone away."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: rhino, side: imperium, base: {length: 20, width: 20}, at: [500, 400], class: vehicle}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 300]}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [530, 300]}
    question: {ask: phase, moves: [{model: ork, path: [[500, 380]], orders: charge}, {model: boy, path: [[530, 500]]}]}
    expect: {legal: true, moves: [{pins: [ork]}, {legal: true}]}

  - name: starting-inside-may-leave-by-any-route
    why: "From 2 cm away it passes within 1 mm, and ends 8 cm away."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 360]}
    question: {ask: move, model: ork, path: [[521, 379], [521, 500]]}
    expect: {legal: true}

  - name: starting-inside-must-end-outside
    why: "It backs off, but only to 4 cm."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 360]}
    question: {ask: move, model: ork, path: [[500, 340]]}
    expect: {legal: false, violations: [{code: zone, by: marine, after: 20}]}

  - name: starting-inside-may-not-stay
    why: "Standing still ends inside too."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 360]}
    question: {ask: move, model: ork, path: [[500, 360]]}
    expect: {legal: false, violations: [{code: zone, by: marine, after: 0}]}

  - name: ending-on-the-edge-is-not-leaving
    why: "Exactly 5 cm away is inside."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 360]}
    question: {ask: move, model: ork, path: [[500, 330]]}
    expect: {legal: false, violations: [{code: zone, by: marine, after: 30}]}

  - name: starting-inside-may-charge
    why: "Then it need not leave."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 360]}
    question: {ask: move, model: ork, path: [[500, 380]], orders: charge}
    expect: {legal: true, contacts: [marine]}

  - name: it-may-charge-another-if-it-leaves
    why: "It ends 10 cm from the first Marine."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: other, side: imperium, base: {length: 20, width: 20}, at: [640, 360]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 360]}
    question: {ask: move, model: ork, path: [[620, 360]], orders: charge}
    expect: {legal: true, contacts: [other]}

  - name: but-not-while-still-in-the-first-zone
    why: "It ends 2.8 cm from the first Marine."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: other, side: imperium, base: {length: 20, width: 20}, at: [560, 360]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 360]}
    question: {ask: move, model: ork, path: [[540, 360]], orders: charge}
    expect: {legal: false, violations: [{code: zone, by: marine, after: 40}]}

  - name: coherency-is-5-cm
    why: "Exactly 5 cm holds; 5.1 cm does not."
    table:
      rules: netea
      size: [1200, 900]
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 300], unit: mob}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [570, 300], unit: mob}
        - {id: nob, side: orks, base: {length: 20, width: 20}, at: [641, 300], unit: mob}
    question: {ask: coherency, unit: mob}
    expect: {coherent: false, groups: [[ork, boy], [nob]]}
