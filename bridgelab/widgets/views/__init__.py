"""The parts that the widgets are drawn from."""
