"""The errors that RecipeBowl raises. Each message names the cause and the fix."""


class RecipeBowlError(Exception):
    """The base of every error that RecipeBowl raises on purpose."""


class InputError(RecipeBowlError, ValueError):
    """An argument cannot be used: it has the wrong type, is past a limit or is not understood."""


class BundleError(RecipeBowlError):
    """A model bundle or training run is missing, damaged or from a newer release."""


class FormatError(RecipeBowlError):
    """A file cannot be read as recipes."""


class CookbookError(RecipeBowlError):
    """The cookbook cannot be opened or written."""


class MissingExtraError(RecipeBowlError):
    """A feature needs packages that the base install leaves out."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra. "
            f'In your clone of RecipeBowl, run: pip install ".[{extra}]"'
        )
        self._needs = feature, extra

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._needs


class AdaptError(RecipeBowlError):
    """A recipe has no sound rewrite of the kind asked for.

    `request` is what could not be done, `reason` is why, `food` is the food that stands in the
    way, if one does, and `advice` is what to try instead.
    """

    def __init__(
        self, request: str, reason: str, food: str | None = None, advice: str = ""
    ) -> None:
        super().__init__(f"Cannot {request}: {reason}." + (advice and f" {advice}."))
        self.request, self.reason, self.food, self.advice = request, reason, food, advice

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.request, self.reason, self.food, self.advice)
