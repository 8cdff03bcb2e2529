# Format 1 moves. They must open in every later release: never edit them.
format: 1
moves:
  - {model: tank, path: [[30, 33], [34, 33, 0]], orders: advance}
