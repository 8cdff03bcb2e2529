title: "Kings of War: Armada"
source: rulebook, page 23
units: in

options:
  seen_needed: 0.5
  arc_needed: 0.5
  half_in_arc: full
  lines_from: position
  line_in_arc: true
  viewpoint: any
  partial_to_hit: {value: -1, source: "Scarhandpainting's article on visibility"}
  broadside_spread:
    value: 0
    assumed: true
    source: a strip fits the article's example D and players' reports; a wide fan does not
  end_spread: {value: 45, assumed: true, source: we have not seen the game's template}
  filled_arc_counts: {value: false, source: "a house rule, so off"}
  unmasked_needed: {value: 0, source: "a house rule, so off"}

positions: [front, right, rear, left]

weapons:
  close-quarters: {range: 8, source: a 2021 players' guide}
  light: {range: 14, source: a 2021 players' guide}
  heavy: {range: 20, source: a 2021 players' guide}
  indirect: {range: 22, source: a 2021 players' guide}

speeds:
  anchored: {steps: 0, slowing: 1, source: the online rules on movement}
  steady: {steps: 1, source: the online rules on movement}
  battle: {steps: 2, source: the online rules on movement}
  full: {steps: 3, source: the online rules on movement}
usual_turn: {value: 45, assumed: true, source: a ship's card gives 30 or 45 degrees}

bases:
  small: {length: 50 mm, width: 30 mm, assumed: true, source: only its length is from a player's report}
  medium: {length: 75 mm, width: 30 mm, assumed: true}
  large: {length: 100 mm, width: 30 mm, assumed: true}
  extra-large: {length: 125 mm, width: 30 mm, assumed: true, source: only its length is from a player's report}

terrain:
  island: {blocks_sight: true, assumed: true}
  rocks: {blocks_sight: true, assumed: true}
  fog: {blocks_sight: true, blocks_movement: false, assumed: true}
  sandbank: {blocks_sight: false, assumed: true}

assumptions:
  arc-shape: an arc's edges run straight out from the corners of the base
  half-by-area: half a base means half its area
  inside-blocker: a point inside something that blocks sight neither sees nor is seen
  depth-seen: depth into terrain is measured along the shortest line between the two bases
  range-in-arc: range runs to the nearest part of the target inside the arc
  turning: a ship turns about the centre of its base
