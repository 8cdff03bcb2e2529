title: "Kings of War: Armada, as restated by Scarhandpainting"
source: Scarhandpainting's article on visibility
extends: armada

options:
  half_in_arc: partial
  lines_from: whole-base
  line_in_arc: false
