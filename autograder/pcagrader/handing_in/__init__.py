"""Handing in a unit: writing its zip, and trying that as grading will."""
