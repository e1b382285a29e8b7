"""`rb-export RUN --out BUNDLE`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from recipebowl.cli.console import needing_extra, run_command, show


def main(argv: Sequence[str] | None = None) -> int:
    """Run `rb-export` and return its exit code."""
    parser = argparse.ArgumentParser(
        prog="rb-export", description="Turn a training run into a bundle, checked against torch."
    )
    parser.add_argument("run", type=Path, metavar="RUN", help="a folder made by rb-train")
    parser.add_argument("--out", required=True, type=Path, metavar="BUNDLE")
    parser.add_argument(
        "--recipes", nargs="+", metavar="PATH", help="serve these, not the training recipes"
    )
    args = parser.parse_args(argv)

    def command() -> None:
        with needing_extra("Exporting", "train"):
            from recipebowl_export.bundle import export

        served = export(args.run, args.out, args.recipes)
        size = sum(path.stat().st_size for path in args.out.rglob("*") if path.is_file())
        show(f"Wrote {args.out}: {size / 1e6:.1f} MB, serving {served:,} recipes.")
        show(f"Next: rb suggest rice eggs --model {args.out}")

    return run_command("rb-export", command)


if __name__ == "__main__":
    sys.exit(main())
