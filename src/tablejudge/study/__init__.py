"""Many tables at once: comparisons of packs, the skirmish line, and books of cases."""
