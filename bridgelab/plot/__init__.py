"""Pictures of results. Each takes `ax=`, returns the Axes, and changes no global setting."""

from bridgelab.plot.distributions import distribution

__all__ = ["distribution"]
