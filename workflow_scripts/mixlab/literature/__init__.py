"""A law of strength learned from published studies, and its calibration to one laboratory."""
