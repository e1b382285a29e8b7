import json
import shutil
import subprocess
from pathlib import Path

import pytest

from recipebowl.bundle.manifest import write_manifest

EXAMPLE = Path(__file__).parents[2] / "examples" / "js"

pytestmark = [
    pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed"),
    pytest.mark.skipif(
        not (EXAMPLE / "node_modules").is_dir(), reason="run `npm install` in examples/js first"
    ),
]


def reproduce(folder):
    command = ["node", str(EXAMPLE / "reproduce.js"), str(folder)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_onnxruntime_web_reproduces_the_reference(rb):
    done = reproduce(rb.bundle.folder)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(f"Reproduced 5 bowls, 2 recipes and {4 + len(rb.diets)} lists")


def test_it_fails_on_other_outputs_and_on_a_damaged_file(rb, tmp_path):
    folder = shutil.copytree(rb.bundle.folder, tmp_path / "bundle")
    reference = json.loads((folder / "reference.json").read_text())
    reference["bowls"][-1]["top_logits"][-1] += 0.01
    (folder / "reference.json").write_text(json.dumps(reference))
    write_manifest(folder, rb.bundle.manifest)
    done = reproduce(folder)
    assert (done.returncode, done.stderr.split()[:2]) == (1, ["top_logits", "differs"])

    (folder / "set_encoder.onnx").write_bytes(b"")
    done = reproduce(folder)
    assert (done.returncode, done.stderr) == (1, "set_encoder.onnx is damaged.\n")
