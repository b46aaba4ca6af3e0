"""What pip calls to build the module (PEP 517). CMake does the work, so that nothing needs downloading.

CMAKE_ARGS in the environment holds further options for it, and CMAKE_BUILD_PARALLEL_LEVEL limits its jobs.
"""

from __future__ import annotations

import base64
import hashlib
import os
import shlex
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

_ONLY_THE_MODULE = ["-DRASTRUM_BUILD_GLSL=OFF", "-DRASTRUM_BUILD_APP=OFF", "-DRASTRUM_PYTHON_DIR=."]


def _install(build: Path, prefix: Path) -> None:
    # pip puts the requirements of the build on sys.path, and pybind11 may be one.
    python = [f"-DPython_EXECUTABLE={sys.executable}", f"-DCMAKE_PREFIX_PATH={';'.join(sys.path)}"]
    options = [*_ONLY_THE_MODULE, *python, *shlex.split(os.environ.get("CMAKE_ARGS", ""))]
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count())
    subprocess.run(["cmake", "-S", ".", "-B", build, "-G", "Ninja", *options], check=True)
    subprocess.run(["cmake", "--build", build, "--parallel", jobs, "--target", "rastrum_python"], check=True)
    subprocess.run(["cmake", "--install", build, "--prefix", prefix, "--component", "python", "--strip"], check=True)


def _record(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def pack_wheel(prefix: Path, folder: Path) -> str:
    """Makes a wheel of what CMake has installed, and returns its name."""
    python = f"cp{sysconfig.get_config_var('py_version_nodot')}"
    tag = f"{python}-{python}{sys.abiflags}-{sysconfig.get_platform().replace('-', '_').replace('.', '_')}"
    (info,) = prefix.glob("*.dist-info")
    (info / "WHEEL").write_text(f"Wheel-Version: 1.0\nGenerator: rastrum\nRoot-Is-Purelib: false\nTag: {tag}\n")
    files = {str(path.relative_to(prefix)): path for path in sorted(prefix.rglob("*")) if path.is_file()}
    records = "".join(_record(name, path.read_bytes()) for name, path in files.items())

    wheel = folder / f"{info.stem}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in files.items():
            archive.write(path, name)
        archive.writestr(f"{info.name}/RECORD", f"{records}{info.name}/RECORD,,\n")
    return wheel.name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    # Where any other build folder would be, so that a compiler's cache knows its commands.
    with tempfile.TemporaryDirectory(prefix="build-wheel-", dir=Path.cwd()) as work:
        _install(Path(work), Path(work, "prefix"))
        return pack_wheel(Path(work, "prefix"), Path(wheel_directory))


class UnsupportedOperation(Exception):
    """PEP 517's way to decline a source archive."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("the repository is the source archive; build a wheel")
