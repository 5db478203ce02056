"""The cards' faces and the chart's picture."""
