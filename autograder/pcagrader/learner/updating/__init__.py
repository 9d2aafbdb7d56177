"""Brings a lesson's corrections into a notebook that a learner has worked in."""
