title: Sight, from house rules to hairline gaps
cases:
  - name: filling-the-arc-counts
    why: "House rule. The 125 mm ship reaches both edges of the 50 mm arc, so its 40% is enough."
    table:
      rules: armada
      options: {filled_arc_counts: true}
      size: [1200, 900]
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 300]}
    question: {ask: sight, model: boomboat, target: monolith, position: left}
    expect: {visibility: full, arc_share: 0.4, to_hit: 0}

  - name: one-edge-does-not-fill-the-arc
    why: "The target crosses only the arc's upper edge."
    table:
      rules: armada
      options: {filled_arc_counts: true}
      size: [1200, 900]
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 372.5]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: partial, arc_share: 0.3}

  - name: a-masked-broadside-is-partial
    why: "House rule. The top 25 mm are clear, and 2 x 22.5 / 268 mm more see round the mask's corner."
    table:
      rules: armada
      options: {unmasked_needed: 0.5}
      size: [1200, 900]
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 335]}
        - {id: mask, side: dust, base: {length: 100, width: 30}, at: [332, 287.5]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: partial, seen_share: 1, unmasked_share: 0.201343284}

  - name: exactly-enough-is-unmasked
    why: "The mask touches the broadside and leaves just 25 of its 125 mm."
    table:
      rules: armada
      options: {unmasked_needed: 0.2}
      size: [1200, 900]
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 335]}
        - {id: mask, side: dust, base: {length: 100, width: 30}, at: [330, 287.5]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: full, unmasked_share: 0.2}

  - name: a-quarter-seen-is-enough
    why: "House rule. The island leaves 27% in sight."
    table:
      rules: armada
      options: {seen_needed: 0.25}
      size: [1200, 900]
      terrain:
        - {id: isle, polygon: [[560, 200], [580, 200], [580, 315], [560, 315]]}
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 300]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: full}

  - name: a-tie-at-another-arc-share
    why: "House rule. 15 of its 50 mm are in the arc, and 30% is asked for."
    table:
      rules: armada
      options: {arc_needed: 0.3}
      size: [1200, 900]
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 372.5]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: full}

  - name: a-slit-within-the-tolerance-is-shut
    why: "Walls half a millionth of a millimetre apart touch."
    table:
      rules: armada
      size: [1200, 900]
      terrain:
        - {id: north, line: [[450, 300.0000005], [450, 500]]}
        - {id: south, line: [[450, 100], [450, 300]]}
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 300]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: blocked, seen_share: 0}

  - name: a-slit-beyond-the-tolerance-is-open
    why: "Two millionths of a millimetre show the whole base to a long broadside."
    table:
      rules: armada
      size: [1200, 900]
      terrain:
        - {id: north, line: [[450, 300.000002], [450, 500]]}
        - {id: south, line: [[450, 100], [450, 300]]}
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 300]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: full, seen_share: 1}

  - name: no-leak-along-a-seam
    why: "The seam between two blocks points straight at the target, and is within the tolerance."
    table:
      rules: armada
      size: [1200, 900]
      terrain:
        - {id: north, polygon: [[420, 300.0000009], [480, 300.0000009], [480, 500], [420, 500]]}
        - {id: south, polygon: [[400, 100], [500, 100], [500, 300], [400, 300]]}
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 300]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: blocked, seen_share: 0}

  - name: no-leak-between-touching-discs
    why: "Only their common tangent passes."
    table:
      rules: armada
      size: [1200, 900]
      terrain:
        - {id: north, circle: {at: [450, 400], diameter: 200}}
        - {id: south, circle: {at: [450, 200], diameter: 200}}
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 300]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: blocked, seen_share: 0, blockers: [north, south]}

  - name: hard-against-a-wall
    why: "A wall that lies along the broadside is in front of it."
    table:
      rules: armada
      size: [1200, 900]
      terrain:
        - {id: wall, line: [[315, 100], [315, 500]]}
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 300]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: blocked, seen_share: 0, blockers: [wall]}

  - name: a-ship-of-the-same-length-alongside
    why: "Only lines that graze its corner leave the broadside."
    table:
      rules: armada
      size: [1200, 900]
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 372.5]}
        - {id: twin, side: dust, base: {length: 125, width: 30}, at: [330, 300]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: blocked, seen_share: 0, blockers: [twin]}

  - name: fog-up-to-the-broadside
    why: "The broadside lies on the fog's outline, not inside it."
    table:
      rules: armada
      size: [1200, 900]
      terrain:
        - {id: fog, kind: fog, polygon: [[200, 200], [315, 200], [315, 400], [200, 400]]}
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 300]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: full, seen_share: 1, blockers: []}

  - name: both-in-one-lagoon
    why: "The hole in an island is open water."
    table:
      rules: armada
      size: [1200, 900]
      terrain:
        - {id: atoll, polygon: [[100, 100], [800, 100], [800, 500], [100, 500]], holes: [[[200, 200], [700, 200], [700, 400], [200, 400]]]}
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 300]}
    question: {ask: sight, model: monolith, target: boomboat}
    expect: {visibility: full, seen_share: 1, blockers: []}

  - name: half-of-a-point
    why: "The island's top is level with the shooter's bow and the middle of a 0.001 mm base."
    table:
      rules: armada
      size: [1200, 900]
      terrain:
        - {id: isle, polygon: [[400, 100], [500, 100], [500, 362.5], [400, 362.5]]}
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {diameter: 0.001}, at: [600, 362.5]}
    question: {ask: sight, model: monolith, target: boomboat}
    expect: {visibility: partial, seen_share: 0.5}

  - name: round-fog-over-a-round-base
    why: "Equal discs, each through the other's centre, share 2/3 - sqrt(3) / (2 pi) of their area."
    table:
      rules: armada
      size: [1200, 900]
      terrain:
        - {id: fog, kind: fog, circle: {at: [620, 300], diameter: 40}}
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {diameter: 40}, at: [600, 300]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: full, seen_share: 0.608997781}

  - name: overlapping-bases-see-each-other
    why: "The wall runs through both. Each side of it sees its own side."
    table:
      rules: armada
      size: [1200, 900]
      terrain:
        - {id: wall, line: [[100, 300], [500, 300]]}
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [320, 300]}
    question: {ask: sight, model: monolith, target: boomboat}
    expect: {visibility: full, seen_share: 1, distance: 0, blockers: [wall]}

  - name: range-to-a-round-base-on-the-arcs-edge
    why: "The arc's edge meets the rim sqrt(300) mm short of the centre."
    table:
      rules: armada
      size: [1200, 900]
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {diameter: 40}, at: [600, 372.5]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {range: 267.679491924, weapons: [light, heavy, indirect]}

  - name: the-line-still-starts-on-the-edge
    why: "A wall lies along the bow. The rest of the base sees round it, but the bow has no line."
    table:
      rules: armada
      options: {lines_from: whole-base}
      size: [1200, 900]
      terrain:
        - {id: wall, line: [[285, 362.5], [315, 362.5]]}
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [400, 600]}
    question: {ask: sight, model: monolith, target: boomboat, position: front}
    expect: {visibility: blocked, seen_share: 1, arc_share: 1}

  - name: a-disc-that-touches-from-behind
    why: "Round fog over the ship comes within the tolerance of the middle of the broadside, and hides nothing."
    table:
      rules: armada
      size: [1200, 900]
      terrain:
        - {id: fog, kind: fog, circle: {at: [294.9999997, 300], diameter: 40}}
      models:
        - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300]}
        - {id: boomboat, side: orcs, base: {length: 50, width: 30}, at: [600, 300]}
    question: {ask: sight, model: monolith, target: boomboat, position: right}
    expect: {visibility: full, seen_share: 1, blockers: []}
