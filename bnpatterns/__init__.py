"""A linter and pattern catalog for Bayesian networks."""

import lazy_loader

__version__ = "0.1.1"

# The names in __init__.pyi are imported on first use, so that a check never pays for the rest.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
