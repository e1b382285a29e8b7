"""A cook's own recipes: stored in SQLite as written, with indexes that can be rebuilt."""

import os
from pathlib import Path

from recipebowl.arguments import user_path

__all__ = ["default_path"]


def default_path() -> Path:
    """The commands' cookbook: in RECIPEBOWL_HOME, or else in the platform's data folder."""
    if home := os.environ.get("RECIPEBOWL_HOME"):
        return user_path(home) / "cookbook.db"
    from platformdirs import user_data_path

    return user_data_path("recipebowl", appauthor=False) / "cookbook.db"
