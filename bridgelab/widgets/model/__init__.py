"""The state of the widgets, which knows nothing of ipywidgets."""
