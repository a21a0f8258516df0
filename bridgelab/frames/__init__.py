"""The table of deals: the hand dtype and its accessor; building, checking and showing tables."""
