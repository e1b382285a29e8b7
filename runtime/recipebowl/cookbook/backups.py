"""The `Cookbook`'s methods that export, back up and restore."""

from os import PathLike

from recipebowl.arguments import user_path
from recipebowl.cookbook.database import Database
from recipebowl.cookbook.opened import Opened
from recipebowl.cookbook.results import Restored


def export_cookbook(
    cookbook: str | PathLike[str], path: str | PathLike[str], *, overwrite: bool = False
) -> int:
    """Export a cookbook without opening it, so even one that is too damaged to open.

    Args:
        cookbook: Its file.
        path: As for `Cookbook.export`.
        overwrite: Whether to replace a file that is there.
    Returns:
        How many recipes were written. After damage, PartialExportError says what was not.
    Example:
        export_cookbook("cookbook.db", "backup.db")
    """
    from recipebowl.cookbook.exporting import export

    return export(Database(cookbook), user_path(path), overwrite)


class Backups(Opened):
    """A backup is itself a cookbook's file, so it holds whatever a cookbook can."""

    def export(self, path: str | PathLike[str], *, overwrite: bool = False) -> int:
        """Write every recipe to one file. From a damaged cookbook, what can be read is written.

        Args:
            path: A name that ends in .jsonl or .md, or in .db for a backup of everything.
            overwrite: Whether to replace a file that is there.
        Returns:
            How many recipes were written. After damage, PartialExportError says what was not.
        Example:
            rb.cookbook.export("recipes.md", overwrite=True)
        """
        return export_cookbook(self.path, path, overwrite=overwrite)

    def restore(self, path: str | PathLike[str], *, replace: bool = False) -> Restored:
        """Bring in everything that a backup holds. What is here stays, and allergies are joined.

        Args:
            path: A file that `export` wrote under a name that ends in .db.
            replace: Make the cookbook exactly the backup, after saving it beside itself.
        Returns:
            What became of the recipes, and what else differs and was left.
        Example:
            rb.cookbook.export("all.db", overwrite=True)
            rb.cookbook.restore("all.db")
        """
        from recipebowl.cookbook.restoring import restore

        with self._derived.importing():
            restored = restore(self._database, user_path(path), replace)
            self._derived.refresh()
        return restored
