# A format 1 pack with every key. It must open in every later release: never edit it.
format: 1
name: club-rules
title: The club's rules
extends: netepic
source: the club's vote
units: cm
options:
  coherency: 5
  template: {value: 7, source: our templates, assumed: true}
positions: [front, left]
classes:
  skirmisher: {rank: 1, zone: 6}
  beast: 2
orders:
  march: 3
  assault: {allowance: 1.5, charge: true}
usual_orders: march
bases:
  tiny: {diameter: 1}
  strip: 10x40mm
weapons:
  rifle: 50
  cannon: {range: 30 in}
terrain:
  marsh: {blocks_sight: false, blocks_movement: true}
assumptions:
  turning: turning costs nothing
