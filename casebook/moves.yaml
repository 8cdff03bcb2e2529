cases:
  - name: sliding-along-a-wall
    why: "Touching is not crossing, also past the joints of a wall."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: wall, line: [[400, 0], [400, 200], [400, 400], [300, 500]]}
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [410, 100]}
    question: {ask: move, model: ork, path: [[410, 600]]}
    expect: {legal: true}

  - name: a-point-cannot-slip-through-a-joint
    why: "A base of 0.001 mm aimed exactly at the bend of a wall."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: wall, line: [[550, 200], [500, 300], [550, 400]]}
      models:
        - {id: ork, side: orks, base: {diameter: 0.001}, at: [400, 300]}
    question: {ask: move, model: ork, path: [[600, 300]]}
    expect: {legal: false, violations: [{code: collision, by: wall, after: 99.9995}]}

  - name: a-point-cannot-follow-a-seam
    why: "Two blocks share a side, and the base has a width."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: west, polygon: [[400, 300], [500, 300], [500, 400], [400, 400]]}
        - {id: east, polygon: [[500, 300], [600, 300], [600, 400], [500, 400]]}
      models:
        - {id: ork, side: orks, base: {diameter: 0.001}, at: [500, 200]}
    question: {ask: move, model: ork, path: [[500, 500]]}
    expect: {legal: false, violations: [{code: collision, by: west, after: 99.9995}, {code: collision, by: east, after: 99.9995}]}

  - name: a-courtyard-is-open-ground
    why: "A hole is no part of the building, but its walls are."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: keep, polygon: [[400, 300], [600, 300], [600, 500], [400, 500]], holes: [[[450, 350], [550, 350], [550, 450], [450, 450]]]}
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 400]}
    question: {ask: move, model: ork, path: [[530, 400], [530, 460]]}
    expect: {legal: false, violations: [{code: collision, by: keep, after: 70}]}

  - name: overlap-with-concave-terrain-may-slide
    why: "Traced 0.2 mm into one arm, it may keep that depth."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: yard, polygon: [[400, 300], [600, 300], [600, 500], [560, 500], [560, 340], [440, 340], [440, 500], [400, 500]]}
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [449.8, 400]}
    question: {ask: move, model: ork, path: [[449.8, 560]]}
    expect: {legal: true}

  - name: overlap-with-concave-terrain-may-not-deepen
    why: "It pushes further into the arm at once."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: yard, polygon: [[400, 300], [600, 300], [600, 500], [560, 500], [560, 340], [440, 340], [440, 500], [400, 500]]}
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [449.8, 400]}
    question: {ask: move, model: ork, path: [[449, 400]]}
    expect: {legal: false, violations: [{code: collision, by: yard, after: 0}]}

  - name: overlap-is-no-pass-for-the-other-arm
    why: "It meets the far arm after 100.2 mm, and is deeper than it began 0.2 mm later."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: yard, polygon: [[400, 300], [600, 300], [600, 500], [560, 500], [560, 340], [440, 340], [440, 500], [400, 500]]}
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [449.8, 400]}
    question: {ask: move, model: ork, path: [[700, 400]]}
    expect: {legal: false, violations: [{code: collision, by: yard, after: 100.4}]}

  - name: buried-model-may-climb-out
    why: "Its centre is 5 mm inside, and only gets nearer the rim."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: yard, polygon: [[400, 300], [600, 300], [600, 500], [560, 500], [560, 340], [440, 340], [440, 500], [400, 500]]}
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [435, 400]}
    question: {ask: move, model: ork, path: [[500, 400]]}
    expect: {legal: true}

  - name: buried-model-may-not-tunnel
    why: "The far side of the arm is 35 mm away, so it would go deeper first."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: yard, polygon: [[400, 300], [600, 300], [600, 500], [560, 500], [560, 340], [440, 340], [440, 500], [400, 500]]}
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [435, 400]}
    question: {ask: move, model: ork, path: [[300, 400]]}
    expect: {legal: false, violations: [{code: collision, by: yard, after: 0}]}

  - name: overhang-may-slide
    why: "It starts 2 mm over the edge and gets no further."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [8, 400]}
    question: {ask: move, model: ork, path: [[8, 500], [50, 500]]}
    expect: {legal: true}

  - name: overhang-is-no-pass-for-another-edge
    why: "The bottom edge is met when the centre is 10 mm from it."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [8, 100]}
    question: {ask: move, model: ork, path: [[8, 9]]}
    expect: {legal: false, violations: [{code: off-table, by: null, after: 90}]}

  - name: turning-beside-the-edge
    why: "A corner swings 4.14 mm out, and there are 4 to spare."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [100, 400]}
    question: {ask: move, model: ork, path: [[14, 400, 90]]}
    expect: {legal: false, violations: [{code: off-table, by: null, after: 86}]}

  - name: turning-with-just-enough-room
    why: "4.15 mm is enough."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [100, 400]}
    question: {ask: move, model: ork, path: [[14.15, 400, 90]]}
    expect: {legal: true}

  - name: turning-hits-a-post
    why: "The post is clear of the tank before and after. Clockwise, the front swings through it."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: post, circle: {at: [515, 415], diameter: 2}}
      models:
        - {id: ork, side: orks, base: {length: 60, width: 10}, at: [500, 400]}
    question: {ask: move, model: ork, path: [[500, 400, 90]]}
    expect: {legal: false, violations: [{code: collision, by: post, after: 0}]}

  - name: turning-the-other-way-misses-it
    why: "270 degrees is a quarter turn anticlockwise."
    table:
      rules: netepic
      size: [1200, 900]
      terrain:
        - {id: post, circle: {at: [515, 415], diameter: 2}}
      models:
        - {id: ork, side: orks, base: {length: 60, width: 10}, at: [500, 400]}
    question: {ask: move, model: ork, path: [[500, 400, 270]]}
    expect: {legal: true}

  - name: friends-are-solid
    why: "The bases meet after 30 mm."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 300]}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [500, 350]}
    question: {ask: move, model: ork, path: [[500, 400]]}
    expect: {legal: false, violations: [{code: collision, by: boy, after: 30}]}

  - name: friends-may-be-passed
    why: "With the option."
    table:
      rules: netepic
      options: {pass_friends: true}
      size: [1200, 900]
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 300]}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [500, 350]}
    question: {ask: move, model: ork, path: [[500, 400]]}
    expect: {legal: true}

  - name: but-not-stood-on
    why: "The fault is in ending there."
    table:
      rules: netepic
      options: {pass_friends: true}
      size: [1200, 900]
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 300]}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [500, 350]}
    question: {ask: move, model: ork, path: [[500, 360]]}
    expect: {legal: false, violations: [{code: collision, by: boy, after: 60}]}

  - name: brushing-an-enemy-is-not-contact
    why: "Contact counts only where a move ends."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 40, width: 30}, at: [475, 300], class: vehicle}
    question: {ask: move, model: ork, path: [[475, 500]]}
    expect: {legal: true, contacts: [], pins: []}

  - name: a-charge-may-not-turn-on-arrival
    why: "Even a round base must come in without turning."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {diameter: 20}, at: [500, 320]}
    question: {ask: move, model: ork, path: [[500, 380, 10]], orders: charge}
    expect: {legal: false, violations: [{code: zone, by: marine, after: 30}]}

  - name: a-charge-may-not-double-back
    why: "Every waypoint is on one line, but the run is not one way."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 320]}
    question: {ask: move, model: ork, path: [[500, 370], [500, 360], [500, 380]], orders: charge}
    expect: {legal: false, violations: [{code: zone, by: marine, after: 30}]}

  - name: a-charge-may-bend-on-the-edge
    why: "The run from the point of entry is straight, even where the edge is inside."
    table:
      rules: netepic
      options: {zone_edge: inside}
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 320]}
    question: {ask: move, model: ork, path: [[500, 350], [510, 380]], orders: charge}
    expect: {legal: true}

  - name: grazing-an-inside-edge
    why: "The round bases are exactly 3 cm apart when abreast, after 100 mm."
    table:
      rules: netepic
      options: {zone_edge: inside}
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {diameter: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {diameter: 20}, at: [400, 450]}
    question: {ask: move, model: ork, path: [[600, 450]]}
    expect: {legal: false, violations: [{code: zone, by: marine, after: 100}]}

  - name: a-charge-from-inside-the-zone
    why: "It may sidestep at its starting distance, and then run in."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 365]}
    question: {ask: move, model: ork, path: [[510, 365], [510, 380]], orders: charge}
    expect: {legal: true, pins: [ork, marine]}

  - name: a-model-may-have-its-own-zone
    why: "5 cm instead of 3: the bases start 6 cm apart."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400], zone: 5 cm}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 320]}
    question: {ask: move, model: ork, path: [[500, 345]]}
    expect: {legal: false, violations: [{code: zone, by: marine, after: 10}]}

  - name: a-model-that-has-moved-loses-its-zone
    why: "With the option."
    table:
      rules: netepic
      options: {moved_keeps_zone: false}
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400], moved: true}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 320]}
    question: {ask: move, model: ork, path: [[500, 370]]}
    expect: {legal: true}

  - name: first-fire-may-not-move
    why: "Its allowance is nothing."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 320], move: 100, orders: first-fire}
    question: {ask: move, model: ork, path: [[500, 321]]}
    expect: {allowance: 0, legal: false, violations: [{code: too-far, by: null, after: 0}]}

  - name: the-whole-path-is-judged
    why: "A zone after 30 mm, the base after 60, the allowance after 100 and the edge after 570."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 320], move: 100}
    question: {ask: move, model: ork, path: [[500, 900]]}
    expect: {legal: false, violations: [{code: zone, by: marine, after: 30}, {code: collision, by: marine, after: 60}, {code: too-far, by: null, after: 100}, {code: off-table, by: null, after: 570}]}

  - name: a-second-charger-pins-only-itself
    why: "The Marine was pinned already."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [500, 420]}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 320]}
    question: {ask: move, model: ork, path: [[500, 380]], orders: charge}
    expect: {legal: true, contacts: [marine], pins: [ork]}

  - name: no-zones-without-the-proposal
    why: "Only the bases are in the way, whatever zone a model is given."
    table:
      rules: netepic-no-zones
      size: [1200, 900]
      models:
        - {id: marine, side: imperium, base: {length: 20, width: 20}, at: [500, 400], zone: 50}
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [521, 300]}
    question: {ask: move, model: ork, path: [[521, 500]]}
    expect: {legal: true}

  - name: ships-have-no-zones-and-no-pinning
    why: "A pack without orders knows only bases, terrain and edges."
    table:
      rules: armada
      size: [1200, 900]
      models:
        - {id: galleon, side: dust, base: {length: 20, width: 20}, at: [500, 400]}
        - {id: sloop, side: orcs, base: {length: 20, width: 20}, at: [500, 380]}
    question: {ask: move, model: sloop, path: [[520, 380], [520, 400]]}
    expect: {legal: true, contacts: [galleon], pins: []}

  - name: a-move-can-break-a-unit
    why: "The bases end 7 cm apart."
    table:
      rules: netepic
      size: [1200, 900]
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 300], unit: mob}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [530, 300], unit: mob}
    question: {ask: phase, moves: [{model: boy, path: [[590, 300]]}]}
    expect: {legal: true, incoherent_units: [mob], mixed_orders: []}

  - name: coherency-from-centres
    why: "Bases 5 cm apart have centres 7 cm apart."
    table:
      rules: netepic
      options: {coherency_from: centre}
      size: [1200, 900]
      models:
        - {id: ork, side: orks, base: {length: 20, width: 20}, at: [500, 300], unit: mob}
        - {id: boy, side: orks, base: {length: 20, width: 20}, at: [570, 300], unit: mob}
        - {id: nob, side: orks, base: {length: 20, width: 20}, at: [470, 300], unit: mob}
    question: {ask: coherency, unit: mob}
    expect: {coherent: false, groups: [[ork, nob], [boy]]}
