"""The errors that RecipeBowl raises. Each message names the cause and the fix."""

from collections.abc import Sequence
from pathlib import Path


class RecipeBowlError(Exception):
    """The base of every error that RecipeBowl raises on purpose."""

    def __reduce__(self) -> tuple[object, ...]:
        # Not through __init__, whose arguments differ from class to class.
        return _bare, (type(self), self.args), vars(self)


def _bare(kind: type[RecipeBowlError], args: tuple[object, ...]) -> RecipeBowlError:
    return kind.__new__(kind, *args)


class InputError(RecipeBowlError, ValueError):
    """An argument cannot be used: it has the wrong type, is past a limit or is not understood.

    `argument` is its name, where the fault lies in one.
    """

    def __init__(self, message: str, argument: str = "") -> None:
        super().__init__(message)
        self.argument = argument


class UnknownNameError(InputError):
    """`text` is no known food, tag or course. `did_you_mean` has the names that it may be."""

    def __init__(self, message: str, text: str, did_you_mean: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.text, self.did_you_mean = text, tuple(did_you_mean)


class RestrictionError(UnknownNameError):
    """`text`, a thing to avoid or a diet, is not understood or could mean something else."""


class RecipeNotFoundError(InputError):
    """No one recipe has the id or title in `id`. `did_you_mean` has the ids of near ones."""

    def __init__(self, message: str, recipe_id: str, did_you_mean: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.id, self.did_you_mean = recipe_id, tuple(did_you_mean)


class PlanError(InputError):
    """A plan cannot be made. `limit` is the argument that stands in the way, such as "diet"."""

    def __init__(self, message: str, limit: str) -> None:
        super().__init__(message, limit)
        self.limit = limit


class ClosedError(RecipeBowlError):
    """The `RecipeBowl` was used after `close`."""


class _FileError(RecipeBowlError):
    def __init__(self, message: str, path: Path | None = None) -> None:
        super().__init__(message)
        self.path = path


class BundleError(_FileError):
    """A bundle or training run, at `path`, is missing, damaged or from a newer release."""


class CookbookError(_FileError):
    """The cookbook at `path` cannot be opened or written."""


class FormatError(RecipeBowlError):
    """A file cannot be read as recipes."""


class MissingExtraError(RecipeBowlError):
    """`feature` needs the packages of an `extra` that the base install leaves out."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra. "
            f'In your clone of RecipeBowl, run: pip install ".[{extra}]"'
        )
        self.feature, self.extra = feature, extra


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
