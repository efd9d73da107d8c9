"""Running transcripts under another commit of the project, in a process of its own."""

import contextlib
import gzip
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

RELEASE_1 = "f66aaaf"
ROOT = Path(__file__).resolve().parents[2]
SCRIPT = Path(__file__).with_name("transcript.py")


class NoSuchCommit(Exception):
    pass


class Died(Exception):
    """A process crashed, or took too long."""


def default_cache():
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rules-run-lockstep"


def unpack(commit, cache):
    """The folder that holds the interpreter of a commit, which is taken from git the first time."""

    def git(*arguments):
        try:
            return subprocess.run(["git", "-C", ROOT, *arguments], capture_output=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError):
            raise NoSuchCommit(f"the git history here lacks the commit {commit}") from None

    full = git("rev-parse", "--verify", f"{commit}^{{commit}}").decode().strip()
    tree = cache / "commits" / full
    if not tree.is_dir():
        tree.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=tree.parent) as scratch:
            with tarfile.open(fileobj=io.BytesIO(git("archive", full, "interpreter", "games", "schema"))) as archive:
                archive.extraction_filter = getattr(tarfile, "data_filter", None)
                archive.extractall(Path(scratch, full))
            with contextlib.suppress(OSError):  # another run got there first
                Path(scratch, full).rename(tree)
    return tree


class Side:
    """The interpreter in a folder. With `cache` it is the reference, whose answers are kept on disk."""

    def __init__(self, tree, cache=None, timeout=300):
        self.tree, self.cache, self.timeout, self.process = tree, cache, timeout, None
        self.version = sha256(tree.name.encode() + SCRIPT.read_bytes()).hexdigest()[:16]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process:
            self.process.kill()
            with contextlib.suppress(BrokenPipeError):
                self.process.communicate()
            self.process = None

    def transcribe(self, job):
        request = json.dumps(asdict(job))
        if self.cache is None:
            return json.loads(self.ask(request))
        kept = self.cache / "transcripts" / self.version / f"{sha256(request.encode()).hexdigest()[:24]}.json.gz"
        if not kept.exists():
            answer = self.ask(request)
            kept.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=kept.parent, delete=False) as file:
                file.write(gzip.compress(answer, compresslevel=3))
            os.replace(file.name, kept)
        return json.loads(gzip.decompress(kept.read_bytes()))

    def ask(self, request):
        if self.process is None:
            environment = os.environ | {"PYTHONPATH": str(self.tree), "LOCKSTEP_REFERENCE": "1" if self.cache else ""}
            environment.pop("PYTHONDONTWRITEBYTECODE", None)
            command = [
                sys.executable,
                "-P",
                "-X",
                "faulthandler",
                "-W",
                "ignore::SyntaxWarning",
                SCRIPT,
                str(self.timeout),
            ]
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(request.encode() + b"\n")
            self.process.stdin.flush()
        if answer := self.process.stdout.readline():
            return answer
        status = self.process.wait()
        self.__exit__()
        raise Died(f"the process ended with status {status}: it crashed, or took over {self.timeout} seconds")
