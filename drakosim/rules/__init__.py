"""The rules, by topic. `engine.py` runs them.

`ask_x` puts a question, and `answer_x` takes its answer. An action is over when nothing is asked.
"""
