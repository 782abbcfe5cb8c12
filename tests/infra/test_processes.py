import json
import os
import socket
import subprocess
import sys

import pytest

from processes import Processes, StackError, free_ports, own_environment
from support import ROOT, wait_for


def test_stop_ends_a_server_and_its_children(tmp_path):
    processes = Processes(tmp_path)
    processes.start("parent", ["sh", "-c", "sleep 600 & wait"], os.environ)
    family = wait_for(lambda: len(found := processes.with_descendants()) == 2 and found)
    assert Processes(tmp_path).stop() == ["parent"]
    assert not [process for process in family if process.is_running() and process.status() != "zombie"]


def test_stop_spares_a_program_that_has_taken_a_recorded_id(tmp_path):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        (tmp_path / "processes.json").write_text(json.dumps({"s3": [other.pid, 1e9]}))
        assert Processes(tmp_path).stop() == []
        assert other.poll() is None


def test_a_server_that_dies_is_named_with_its_log(tmp_path):
    processes = Processes(tmp_path)
    processes.start("s3", ["false"], os.environ)
    with pytest.raises(StackError, match=r"s3 has stopped. See .*s3\.log"):
        processes.wait_until("S3", lambda: False)


def test_a_taken_port_is_passed_over():
    with socket.create_server(("127.0.0.1", first := free_ports(23_000)[0])):
        assert free_ports(first)[0] > first


def test_the_users_own_servers_are_never_named_to_the_stack(monkeypatch):
    theirs = ("AWS_PROFILE", "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN", "SPARK_MASTER_HOST", "https_proxy")
    for name in theirs:
        monkeypatch.setenv(name, "theirs")
    assert not set(theirs) & set(own_environment())


def test_without_seaweedfs_nothing_starts(tmp_path):
    words = [sys.executable, ROOT / "infra/stack.py", "up", "--state", tmp_path]
    done = subprocess.run(words, env=os.environ | {"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (done.returncode, Processes(tmp_path).running()) == (1, {})
    assert "`weed` is not on PATH" in done.stderr
