#!/usr/bin/env python3
"""The `duet` command, for use from a checkout."""

from duet_site.cli import main

if __name__ == "__main__":
    main()
