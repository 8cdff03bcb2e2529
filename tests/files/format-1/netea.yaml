rules: netea
size: [1200, 900]
terrain:
  - {id: impassable, kind: impassable, circle: {at: [200, 600], diameter: 80}}
  - {id: building, kind: building, circle: {at: [400, 600], diameter: 80}}
  - {id: woods, kind: woods, circle: {at: [600, 600], diameter: 80}}
  - {id: open, kind: open, circle: {at: [800, 600], diameter: 80}}
models:
  - {id: infantry, side: red, base: stand, at: [100, 100], class: infantry, move: 100, orders: first-fire}
  - {id: scout, side: red, base: stand, at: [200, 100], class: scout, move: 100, orders: advance}
  - {id: cavalry, side: red, base: stand, at: [300, 100], class: cavalry, move: 100, orders: charge}
  - {id: walker, side: red, base: stand, at: [400, 100], class: walker, move: 100, orders: first-fire}
  - {id: vehicle, side: red, base: stand, at: [500, 100], class: vehicle, move: 100, orders: advance}
  - {id: super-heavy, side: red, base: stand, at: [600, 100], class: super-heavy, move: 100, orders: charge}
  - {id: knight, side: red, base: stand, at: [700, 100], class: knight, move: 100, orders: first-fire}
  - {id: titan, side: red, base: stand, at: [800, 100], class: titan, move: 100, orders: advance}
  - {id: praetorian, side: red, base: stand, at: [900, 100], class: praetorian, move: 100, orders: charge}
