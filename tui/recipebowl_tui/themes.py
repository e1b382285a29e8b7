"""The dark and the light theme."""

from textual.theme import Theme

DARK = Theme(
    name="recipebowl-dark",
    primary="#f0a04b",
    secondary="#7fb8d8",
    accent="#f0a04b",
    success="#8fc27a",
    warning="#e6c15c",
    error="#e5776b",
    foreground="#ece4d8",
    background="#1c1917",
    surface="#262220",
    panel="#332d29",
    dark=True,
)
LIGHT = Theme(
    name="recipebowl-light",
    primary="#b8560f",
    secondary="#24688f",
    accent="#b8560f",
    success="#3c7d2a",
    warning="#946a00",
    error="#b9382a",
    foreground="#2b2521",
    background="#fbf7f0",
    surface="#f3ece0",
    panel="#e6dccb",
    dark=False,
)
