"""How things are shown: one description of each, drawn as text, HTML or a plot."""
