"""Reads notebooks as people save them: their cells, their statements and the files that they use. Runs nothing."""
