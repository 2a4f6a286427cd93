"""The rules, by topic. `engine.py` runs them.

`run_x` carries out a frame of step X, and may ask a player; `answer_x` takes his answer.
"""
