"""Everything that is drawn with pyqtgraph."""
