#!/usr/bin/env bash
# Runs a pcalab command. `grade` goes on to open formgrader, and closing formgrader exports the marks.
set -u

folder="" previous=""
for argument in "$@"; do
    if [[ $previous == --course ]]; then folder=$argument; fi
    if [[ $argument == --course=* ]]; then folder=${argument#--course=}; fi
    previous=$argument
done

# The jail needs root. Docker Desktop hands root's files to whoever runs it, but Docker on Linux or in WSL does not.
give_back() {
    if [[ $(stat -c %u .) != 0 ]]; then chown -Rh --from=0 --reference=. .; fi
}
trap give_back EXIT

mark_and_export() {
    trap : INT  # Ctrl-C closes formgrader, and this goes on.
    # It listens on the container's own network. compose.yaml decides who can reach that.
    pcalab "$@" --no-open --lab=--ip=0.0.0.0 --lab=--port="${PCALAB_PORT:-8888}" --lab=--port-retries=0 \
        --lab=--ServerApp.custom_display_url="http://127.0.0.1:${PCALAB_PORT:-8888}/formgrader/gradebook"
    status=$?
    if ((status != 0 && status != 130)); then exit $status; fi
    trap '' INT  # One Ctrl-C too many must not cut the export short.
    pcalab export --course "$folder"
}

if [[ -z $folder || ! ${1-} =~ ^(grade|review)$ ]]; then
    pcalab "$@"
elif [[ $1 == review ]]; then
    mark_and_export "$@"
else
    pcalab "$@"
    status=$?
    if ((status > 1)); then exit $status; fi  # With 1, some notebooks are an `error`, and the rest can be marked.
    give_back
    mark_and_export review --course "$folder"
fi
