title: Views
cases:
  - name: the-front-arc
    why: "At 45 degrees the arc is a trapezium, 30 mm wide at the bow and 230 mm wide 100 mm on."
    table:
      rules: armada
      size: [400, 300]
      models:
        - {id: ship, side: dust, base: {length: 100, width: 30}, at: [200, 150]}
    question: {ask: view, model: ship, position: front}
    expect: {area: 13000}
    tolerance: 0.001

  - name: a-short-wall-casts-a-short-shadow
    why: "Lines from the ends of the 100 mm broadside meet 25 mm behind the 20 mm wall. The strip is 28,500 square mm, less that triangle of 250."
    table:
      rules: armada
      size: [400, 300]
      terrain:
        - {id: wall, line: [[215, 140], [215, 160]]}
      models:
        - {id: ship, side: dust, base: {length: 100, width: 30}, at: [100, 150]}
    question: {ask: view, model: ship, position: right}
    expect: {area: 28250}
    tolerance: 0.001

  - name: walls-that-meet-leave-no-pinhole
    why: "The two walls share an end, so only the 100 mm of the strip before them is seen."
    table:
      rules: armada
      size: [400, 300]
      terrain:
        - {id: south, line: [[215, 0], [215, 150]]}
        - {id: north, line: [[215, 150], [215, 300]]}
      models:
        - {id: ship, side: dust, base: {length: 100, width: 30}, at: [100, 150]}
    question: {ask: view, model: ship, position: right}
    expect: {area: 10000}
    tolerance: 0.001

  - name: inside-a-lagoon
    why: "The ship sees the 200 by 100 mm lagoon, its own base included, and nothing beyond."
    table:
      rules: armada
      size: [400, 300]
      terrain:
        - id: atoll
          polygon: [[50, 50], [350, 50], [350, 250], [50, 250]]
          holes: [[[100, 100], [300, 100], [300, 200], [100, 200]]]
      models:
        - {id: ship, side: dust, base: {length: 50, width: 30}, at: [150, 150], facing: 20}
    question: {ask: view, model: ship}
    expect: {area: 20000}
    tolerance: 0.001
