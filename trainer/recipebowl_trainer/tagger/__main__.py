"""`python -m recipebowl_trainer.tagger`."""

import sys

from recipebowl_trainer.tagger import main

if __name__ == "__main__":
    sys.exit(main())
