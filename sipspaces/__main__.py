"""``python -m sipspaces``."""

from sipspaces.cli import main

if __name__ == "__main__":
    main()
