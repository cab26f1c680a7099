"""Times the loading of a model from a copy of a real app."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path


def rows(program, app, model):
    """Yields a title and milliseconds."""
    with tempfile.TemporaryDirectory() as scratch:
        copy, document, extra = (Path(scratch) / name for name in ("app", "empty.json", "Extra.swift"))
        shutil.copytree(app, copy, symlinks=True, ignore=shutil.ignore_patterns(".git", "*.png", "*.pdf"))
        document.write_text("{}")
        extra.write_text("struct Unrelated {}\n")
        environment = {**os.environ, "CODASCOPE_CACHE": f"{scratch}/cache"}

        def check(*options):
            start = time.perf_counter()
            command = [program, "check", document, "--source", copy, "--model", model, *options]
            if subprocess.run(command, env=environment, stdout=subprocess.DEVNULL).returncode > 1:
                raise SystemExit(f"{command} could not run")
            return (time.perf_counter() - start) * 1000

        yield "first check, empty cache", check()
        yield "the same again", min(check() for _ in range(3))
        yield "with a second --source", check("--source", extra)
        listing = subprocess.check_output([program, "models", "--source", copy, "--format", "json"], env=environment)
        source = Path(next(entry["file"] for entry in json.loads(listing)["models"] if entry["name"] == model))
        # A new property changes the model's layout, so what uses it must be compiled again too.
        declaration = rf"((?:struct|class) {model.split('.')[-1]}\b[^{{]*{{)"
        source.write_text(re.sub(declaration, r"\1\nvar added: Int? = nil\n", source.read_text(), count=1))
        yield "after a save of the model", check()
