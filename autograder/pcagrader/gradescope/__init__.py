"""An autograder for Gradescope: the zip that is uploaded, and what runs there on each submission."""
