"""The rules, each decided once. They return facts, in millimetres, and no sentences.

Read `sight` beside page 23 of the Armada rulebook, and `zones` and `charges` beside the NetEpic
proposal: each follows its text in order.
"""
