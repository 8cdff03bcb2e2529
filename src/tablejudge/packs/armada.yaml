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
  closest_first: {value: true, assumed: true, source: part of a published summary}

positions: [front, right, rear, left]

weapons:
  close-quarters: {range: 8, source: a 2021 players' guide}
  light: {range: 14, source: a 2021 players' guide}
  heavy: {range: 20, source: a 2021 players' guide}
  indirect: {range: 22, source: a 2021 players' guide}

# A fan's calculator cites page 24 of the rulebook for these. We have not seen that page.
die: {sides: 10, hits_on: 6, source: &calculator "Armada Shot Calc, a fan's calculator"}
modifiers:
  partial: {by: partial, source: *calculator}
  point-blank: {by: range, up_to: 3, value: 2, not_with: [indirect], source: *calculator}
  long-range: {by: range, over: 10, value: -1, not_with: [indirect], source: *calculator}
  indirect: {by: weapon, values: {indirect: -2}, source: *calculator}
  target-size:
    by: target-size
    values: {tiny: -2, small: -1, medium: 0, large: 1, extra-large: 1}
    source: *calculator
  shooter-speed: {by: shooter-speed, values: {anchored: 1, full: -1}, source: *calculator}
  target-speed: {by: target-speed, values: {anchored: 1, full: -1}, source: *calculator}
  veteran: {by: player, value: 1, excludes: [inexperienced], source: *calculator}
  inexperienced: {by: player, value: -1, source: *calculator}
  as-she-bears: {by: player, value: -2, source: *calculator}
  evaded: {by: player, value: -1, source: *calculator}

speeds:
  anchored: {steps: 0, slowing: 1, source: the online rules on movement}
  steady: {steps: 1, source: the online rules on movement}
  battle: {steps: 2, source: the online rules on movement}
  full: {steps: 3, source: the online rules on movement}
usual_turn: {value: 45, assumed: true, source: a ship's card gives 30 or 45 degrees}

bases:
  tiny: {length: 30 mm, width: 30 mm, assumed: true}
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
  collision: a ship that collides stops where it first meets something, at the speed that was declared
