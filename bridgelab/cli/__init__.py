"""The commands. They parse arguments and print; the package does the work."""
