#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
source "$root/source/settings.sh"
source "$root/source/environment.sh"

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates libseccomp2 python3-venv

# The system's Python is too old for the course, so it serves only to fetch another.
tools=$(mktemp -d)
/usr/bin/python3 -m venv "$tools"
"$tools/bin/pip" install --no-cache-dir py-rattler==0.30.0
XDG_CACHE_HOME=$tools "$tools/bin/python" "$root/source/fetch_python.py" "$python_version" "$root/python"
rm -rf "$tools"

"$python" -m pip install --no-cache-dir --only-binary :all: -r "$root/source/requirements.txt"
"$python" -m compileall -q "$root/source/engine"
"$python" -P -m pcagrader.gradescope rehearse "$root"
