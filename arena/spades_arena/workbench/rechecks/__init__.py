"""Finding bots that profit from a side channel. docs/security.md explains the method.

A seat of a finished match is asked its decisions again, alone (`reasking`). Where it now answers
otherwise, `gains` measures how much better the match's move suited its partner's hidden cards.
"""
