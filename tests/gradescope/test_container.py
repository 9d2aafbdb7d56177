"""The container's entry script, with a `pcalab` that only records how it is called."""

import os
import shutil
import subprocess
import sys

import pytest
import yaml

from helpers import REPOSITORY, needs


@pytest.fixture
def enter(tmp_path):
    needs(sys.platform == "linux" and shutil.which("bash"), "the container runs Linux")
    (tmp_path / "work").mkdir()
    stand_in = tmp_path / "pcalab"
    stand_in.write_text('#!/bin/sh\nIFS="|"; echo "$*"; touch "$1.done"\n[ "$1" != grade ] || exit "$GRADE_STATUS"\n')
    stand_in.chmod(0o755)

    def run(*arguments, grade_status=0):
        environment = {"PATH": f"{tmp_path}:{os.defpath}", "GRADE_STATUS": str(grade_status), "PCALAB_PORT": "9000"}
        command = ["bash", REPOSITORY / "container/entry.sh", *arguments]
        done = subprocess.run(command, cwd=tmp_path / "work", env=environment, capture_output=True, text=True)
        return done.returncode, [line.split("|") for line in done.stdout.splitlines()]

    return run


@pytest.mark.parametrize("grade_status", [0, 1])
@pytest.mark.parametrize("course", [["--course", "fall 2027"], ["--course=fall 2027"]])
def test_grade_goes_on_to_formgrader_and_then_exports(enter, course, grade_status):
    status, (grade, review, export) = enter("grade", "a $b.zip", *course, grade_status=grade_status)
    assert status == 0 and grade == ["grade", "a $b.zip", *course]
    assert review[:3] == ["review", "--course", "fall 2027"] and "--lab=--port=9000" in review
    assert export == ["export", "--course", "fall 2027"]


def test_a_refused_download_stops_it_and_other_commands_run_alone(enter):
    assert enter("grade", "a.zip", "--course", "f", grade_status=2) == (2, [["grade", "a.zip", "--course", "f"]])
    assert enter("export", "--course", "f") == (0, [["export", "--course", "f"]])


def test_what_root_writes_goes_to_the_owner_of_the_folder(enter, tmp_path):
    needs(os.geteuid() == 0, "the container runs as root")
    os.chown(tmp_path / "work", 1234, 1234)
    enter("grade", "a.zip", "--course", "f")
    assert [path.stat().st_uid for path in (tmp_path / "work").iterdir()] == [1234] * 3


def test_formgrader_is_published_only_to_the_hosts_loopback():
    (port,) = yaml.safe_load((REPOSITORY / "compose.yaml").read_text())["services"]["pcalab"]["ports"]
    assert port.startswith("127.0.0.1:")
