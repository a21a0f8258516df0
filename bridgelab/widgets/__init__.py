"""`Workbench` and `DealViewer`. `model` holds their state, and `views` only show it."""
