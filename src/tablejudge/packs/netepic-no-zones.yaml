title: NetEpic without zones of control
source: the game as it stood before the 2002 proposal
extends: netepic

options:
  zone_binds: none
