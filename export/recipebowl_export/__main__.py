"""`rb-export RUN --out BUNDLE`."""

import argparse
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.manifest import MANIFEST
from recipebowl.cli.console import needing_extra, run_command, show
from recipebowl_artifacts import BUNDLE


def _first_bowl(bundle: Bundle) -> list[str]:
    """Two foods that the bundle is sure to know: its commonest, besides staples."""
    rows = (bundle.table.rows[food] for food in (-bundle.counts).argsort(kind="stable"))
    return [row.name for row in rows if not (row.staple or row.group)][:2]


def main(argv: Sequence[str] | None = None) -> int:
    """Run `rb-export` and return its exit code."""
    parser = argparse.ArgumentParser(
        prog="rb-export", description="Turn a training run into a bundle, checked against torch."
    )
    parser.add_argument(
        "run", metavar="RUN", help="a folder made by rb-train, a bundle, or 'shipped'"
    )
    parser.add_argument("--out", required=True, type=Path, metavar="BUNDLE")
    parser.add_argument(
        "--recipes", nargs="+", metavar="PATH", help="serve these, not the run's or the bundle's"
    )
    args = parser.parse_args(argv)

    def command() -> None:
        with needing_extra("Exporting", "train"):
            from recipebowl_export.bundle import export, refresh

        source = Path(args.run)
        if args.run == "shipped" and not source.exists():
            source = BUNDLE
        write = refresh if (source / MANIFEST).is_file() else export
        served = write(source, args.out, args.recipes)
        size = sum(path.stat().st_size for path in args.out.rglob("*") if path.is_file())
        show(f"Wrote {args.out}: {size / 1e6:.1f} MB, serving {served:,} recipes.")
        bowl = _first_bowl(Bundle.open(args.out))
        show(f"Next: rb suggest {shlex.join([*bowl, '--model', str(args.out)])}")

    return run_command("rb-export", command)


if __name__ == "__main__":
    sys.exit(main())
