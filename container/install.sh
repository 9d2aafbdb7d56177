#!/usr/bin/env bash
# Builds the image from the copy of the course that this script is in.
set -euo pipefail

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends libseccomp2 tzdata
rm -rf /var/lib/apt/lists/*

python -m pip install --no-cache-dir "$(dirname "$0")/.."
python -P -c '
from pcagrader.course import installed_course
from pcagrader.running.examiner import prepare_jail

prepare_jail(installed_course())'
