"""The entry point of `rb-train`, and of `torchrun -m recipebowl_trainer`."""

import sys
from collections.abc import Sequence

from recipebowl.cli.console import needing_extra, run_command


def main(argv: Sequence[str] | None = None) -> int:
    """Run `rb-train` and return its exit code."""
    arguments = list(sys.argv[1:] if argv is None else argv)

    def command() -> int | None:
        with needing_extra("Training", "train"):
            from recipebowl_trainer import cli, evaluate, tagger

        if arguments[:1] == ["tagger"]:
            return tagger.main(arguments[1:])
        if arguments[:1] == ["evaluate"]:
            return evaluate.main(arguments[1:])
        return cli.main(arguments)

    return run_command("rb-train", command)


if __name__ == "__main__":
    sys.exit(main())
