"""The figure that `Simulation.plot` draws."""
