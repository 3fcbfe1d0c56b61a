#!/bin/sh
# Rewrites the lock files from pyproject.toml. Needs uv. Pass --upgrade to take newer versions.
set -eu
cd "$(dirname "$0")/.."
options="--quiet --universal --python-version 3.11 --generate-hashes --no-annotate"
# shellcheck disable=SC2086
uv pip compile $options --custom-compile-command scripts/lock.sh "$@" \
    pyproject.toml --group dev --output-file requirements/dev.lock
# shellcheck disable=SC2086
uv pip compile $options --custom-compile-command scripts/lock.sh \
    pyproject.toml --constraints requirements/dev.lock --output-file requirements/run.lock
