"""Requests made up from the OpenAPI document get answers that fit it, and never a crash."""

import subprocess
import sys

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
    "negative_data_rejection",
)


def test_schemathesis_finds_no_fault(server, tmp_path):
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    options = ["--checks", ",".join(CHECKS), "--phases", "fuzzing", "--max-examples", "8"]
    options += ["--seed", "1", "--generation-database", "none", "--suppress-health-check", "all"]
    done = subprocess.run([*command, *options], capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Tested: 31" in done.stdout
