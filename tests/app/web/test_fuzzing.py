import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.long


def test_schemathesis_finds_no_server_error(scene, client):
    scene.begin(board=True)
    scene.world.cli("watch", "add", "all")
    requests_before = len(scene.world.server.hits)
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", "--seed=1", "--max-examples=15"),
        *("--checks=not_a_server_error,response_schema_conformance", "--phases=examples,fuzzing"),
        f"--header=Authorization: {client.headers['Authorization']}",
        *("--generation-database=none", str(client.base_url.join("/openapi.json"))),
    ]
    done = subprocess.run(
        command, cwd=scene.world.folder, capture_output=True, text=True, timeout=180, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert [each["name"] for each in scene.world.json("watch", "list")] != ["all"]
    assert len(scene.world.server.hits) == requests_before
