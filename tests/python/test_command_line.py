"""The module against the program, and against its own documentation."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from PIL import Image
from shapes import scene_of, write_gltf

import rastrum

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("RASTRUM_BUILD", ROOT / "build")).resolve()


@pytest.fixture(autouse=True)
def _folder_with_models(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    write_gltf(Path("a.gltf"))
    Path("b.obj").write_text("v -2 -1 -1\nv 2 -1 -1\nv 0 2 -1\nf 1 2 3\n")


def run(arguments: str) -> str:
    command = [str(BUILD / "rastrum"), "render", "--size=40x32", *arguments.split()]
    return subprocess.run(command, check=True, capture_output=True, text=True).stderr


def test_every_output_of_two_files_has_the_programs_bytes() -> None:
    data = "depth", "normals", "base_color", "triangles", "barycentrics", "ids"
    names = " ".join(f"--{name.replace('_', '-')}={name}.npy" for name in data)
    run(f"a.gltf b.obj --together --time=1 -o color.rgba --ids-by=object --camera-out=camera.json {names}")
    scene = scene_of(rastrum.load("a.gltf"))
    scene.objects[0].time = 1
    scene.add(rastrum.load("b.obj"))
    camera = rastrum.Camera.framing(scene, (40, 32))
    images = rastrum.render(
        scene, camera, ("color", "depth", "normals", "base_color", "triangles", "barycentrics", "ids")
    )
    assert set(np.unique(images.ids)) == {-1, 0, 1}
    assert images.color.tobytes() == Path("color.rgba").read_bytes()
    for name in data:
        np.testing.assert_array_equal(np.load(f"{name}.npy"), getattr(images, name), strict=True)
    assert [row["name"] for row in json.loads(Path("ids.names.json").read_text())["objects"]] == ["a.gltf", "b.obj"]
    assert rastrum.Camera.load("camera.json")[0].K.ravel() == pytest.approx(camera.K.ravel())


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        (
            "--shadows --exposure=2 --background=1,0,0,0.5",
            {"shadows": True, "exposure": 2, "background": (1, 0, 0, 0.5)},
        ),
        (
            "--environment-intensity=2 --environment-rotation=90 --occlusion=3 --supersample=2",
            {"environment_intensity": 2, "environment_rotation": 90, "occlusion": 3, "supersample": 2},
        ),
        ("--outlines --edge-color=0,0,1", {"outlines": True, "edge_color": (0, 0, 1)}),
        ("--shading=phong --edges", {"shading": "phong", "edges": True}),
    ],
)
def test_settings_are_the_programs_options(options: str, settings: dict[str, Any]) -> None:
    run(f"a.gltf --eye=1,2,7 --target=0,0,0 -o color.rgba {options}")
    images = rastrum.render(
        scene_of(rastrum.load("a.gltf"), **settings), rastrum.Camera.look_at((1, 2, 7), size=(40, 32))
    )
    assert images.color.tobytes() == Path("color.rgba").read_bytes()


def test_another_reader_finds_the_depths_and_their_scale_in_a_png() -> None:
    run("b.obj --eye=0,0,4 --target=0,0,0 --depth=depth.png --depth-scale=1000")
    picture = Image.open("depth.png")
    assert picture.info["depth_scale"] == "1000"
    assert set(np.unique(np.asarray(picture))) == {0, 5000}
    assert "written as 0" in run("b.obj --eye=0,0,4 --target=0,0,0 --depth=depth.png --depth-scale=20000")
    assert not np.asarray(Image.open("depth.png")).any()


def test_the_documented_example_runs_from_an_installed_wheel(monkeypatch: pytest.MonkeyPatch) -> None:
    if not (BUILD / "python/METADATA").exists():
        pytest.skip("this build has no rules to install")
    monkeypatch.syspath_prepend(ROOT / "python")
    from build_backend import pack_wheel

    subprocess.run(["cmake", "--install", BUILD, "--prefix", "prefix", "--component", "python"], check=True)
    wheel = pack_wheel(next(Path("prefix").rglob("*.dist-info")).parent, Path())
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile", "--target=site", wheel],
        check=True,
    )
    example = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)[0]
    subprocess.run([sys.executable, "-c", example], check=True, env={"PYTHONPATH": "site"})
    assert Image.open("scene.png").size == (640, 480)
