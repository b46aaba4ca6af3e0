"""Times frames of colour and depth in pyrender and in rastrum, and compares the depths.

    PYTHONPATH=build/python python bench/peer/against_pyrender.py [--shadows] [--studio] MODEL...

It needs pyrender, and Mesa's EGL. A sheet of 10,000 vertices that changes in every frame comes last.
"""

from __future__ import annotations

import argparse
import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import rastrum

os.environ.update(PYOPENGL_PLATFORM="egl", LIBGL_ALWAYS_SOFTWARE="1")
vars(np)["infty"] = np.inf  # pyrender 0.1.45 is older than NumPy 2.

import pyrender  # noqa: E402
import trimesh  # noqa: E402

WIDTH, HEIGHT = 640, 480
FRAMES = 12
Frame = Callable[[int], Any]  # Draws the frame of that number, and returns its depth.


def sheet(frame: int) -> tuple[Any, Any]:
    x, z = np.meshgrid(*[np.linspace(-1, 1, 100)] * 2)
    corner = np.arange(10000).reshape(100, 100)[:-1, :-1].reshape(-1, 1)
    vertices = np.stack([x, 0.1 * np.sin(5 * x + frame / 3) * np.cos(4 * z), z], axis=-1).reshape(-1, 3)
    return vertices, np.concatenate([corner + np.array([0, 100, 101]), corner + np.array([0, 101, 1])])


def both_sides(renderer: Any, path: str | None, options: argparse.Namespace) -> tuple[Frame, Frame, Frame]:
    """pyrender's frame, ours, and our depth at the place in each pixel where pyrender has its."""
    sheets = [sheet(frame) for frame in range(FRAMES)]
    # Unless asked, ours too has one sun, and none of the effects that pyrender lacks.
    plain: dict[str, Any] = {"environment_intensity": 0, "anisotropy": 1, "shading_antialiasing": False}
    ours = rastrum.Scene(shadows=options.shadows, **({} if options.studio else plain))
    body = ours.add(rastrum.load(path) if path else rastrum.Mesh(*sheets[0]))
    ours.add(sun := rastrum.DirectionalLight(intensity=2), pose=rastrum.Camera.look_at((1, 3, 2)).pose)
    cameras = [
        rastrum.Camera.framing(ours, (WIDTH, HEIGHT), azimuth=5 * frame, elevation=30) for frame in range(FRAMES)
    ]

    theirs = pyrender.Scene.from_trimesh_scene(trimesh.load(path, force="scene")) if path else pyrender.Scene()
    theirs.add(pyrender.DirectionalLight(intensity=2), pose=sun.pose)
    size = float(np.linalg.norm(np.ptp(np.array(ours.bounds()), axis=0)))
    eye = theirs.add(pyrender.PerspectiveCamera(np.radians(30), znear=size / 4, zfar=size * 5))
    flags = pyrender.RenderFlags.SHADOWS_DIRECTIONAL if options.shadows else 0

    def their_frame(frame: int) -> Any:
        if not path:
            for node in list(theirs.mesh_nodes):
                theirs.remove_node(node)
            theirs.add(pyrender.Mesh.from_trimesh(trimesh.Trimesh(*sheets[frame], process=False)))
        theirs.set_pose(eye, cameras[frame].pose)
        return renderer.render(theirs, flags)[1]

    def our_frame(frame: int) -> Any:
        if not path:
            body.vertices = sheets[frame][0]
        return rastrum.render(ours, cameras[frame], ("color", "depth")).depth

    def at_first_sample(frame: int) -> Any:
        shifted = cameras[frame].K + np.array([[0, 0, 1 / 8], [0, 0, -3 / 8], [0, 0, 0]])
        camera = rastrum.Camera.from_opencv(shifted, cameras[frame].world_to_camera, (WIDTH, HEIGHT))
        return rastrum.render(ours, camera, "depth").depth

    return their_frame, our_frame, at_first_sample


def milliseconds(draw: Frame) -> float:
    times = []
    for frame in range(FRAMES):
        start = time.perf_counter()
        draw(frame)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[2:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*")
    parser.add_argument("--shadows", action="store_true")
    parser.add_argument("--studio", action="store_true", help="give rastrum its default look, beside the sun")
    options = parser.parse_args()
    renderer = pyrender.OffscreenRenderer(WIDTH, HEIGHT)
    for path in [*options.models, None]:
        their_frame, our_frame, at_first_sample = both_sides(renderer, path, options)
        theirs, ours = milliseconds(their_frame), milliseconds(our_frame)
        a, b = their_frame(FRAMES - 1), at_first_sample(FRAMES - 1)
        agreeing = (np.abs(a - b) <= 1e-4 * b)[(a > 0) | (b > 0)].mean()
        print(
            f"{Path(path).stem if path else 'sheet':16} pyrender {theirs:6.1f} ms  rastrum {ours:5.2f} ms"
            f"  {theirs / ours:4.1f}x  depths within 0.01 %: {100 * agreeing:.2f} % of covered pixels"
        )


if __name__ == "__main__":
    main()
