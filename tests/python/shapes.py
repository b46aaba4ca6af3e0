"""Scenes whose pictures follow from their geometry."""

from __future__ import annotations

import base64
import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import rastrum

Array = NDArray[Any]

SQUARE = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], float)
SQUARE_FACES = np.array([[0, 1, 2], [0, 2, 3]])
SQUARE_UVS = [[0, 1], [1, 1], [1, 0], [0, 0]]

# At z = 5, looking down -Z. At z = 0 a unit is 8 pixels, and the origin is at the middle of pixel (20, 16).
K = np.array([[40, 0, 20], [0, 40, 16], [0, 0, 1]])
WORLD_TO_CAMERA = np.array([[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 5], [0, 0, 0, 1]])
CAMERA = rastrum.Camera.from_opencv(K, WORLD_TO_CAMERA, (40, 32))
MIDDLE = (16, 20)


def square(**options: Any) -> rastrum.Mesh:
    return rastrum.Mesh(SQUARE, SQUARE_FACES, **options)


def scene_of(thing: object, **settings: Any) -> rastrum.Scene:
    scene = rastrum.Scene(**settings)
    scene.add(thing)
    return scene


def middle_color(scene: rastrum.Scene) -> list[int]:
    return list(rastrum.render(scene, CAMERA, "color").color[MIDDLE].tolist())


def world_points(depth: Array) -> Array:
    """What each pixel of CAMERA shows."""
    v, u = np.indices(depth.shape)
    return np.stack([(u - 20) / 40 * depth, (16 - v) / 40 * depth, 5 - depth], axis=-1)


def bumpy_sheet(side: int = 6, seed: int = 0) -> tuple[Array, Array]:
    x, y = np.meshgrid(*[np.linspace(-1.5, 1.5, side)] * 2)
    vertices = np.stack([x, y, np.random.default_rng(seed).uniform(-0.2, 0.2, x.shape)], axis=-1).reshape(-1, 3)
    corner = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    return vertices, np.concatenate([corner + np.array([0, 1, side + 1]), corner + np.array([0, side + 1, side])])


def write_gltf(path: Path) -> Path:
    """Node 1, "pair", has a red square at x = -1.5 and a green one at -0.5. Node 2, "row", draws a green one at 0.5
    and again at 1.5. All are 0.8 wide. The animation "rise" lifts the pair by 1 in 2 seconds."""
    small = 0.4 * SQUARE[SQUARE_FACES.ravel()]
    arrays = [
        small - (1.5, 0, 0),
        small - (0.5, 0, 0),
        small,
        [[0.5, 0, 0], [1.5, 0, 0]],
        [[0], [2]],
        [[0, 0, 0], [0, 1, 0]],
    ]
    floats = [np.array(array, np.float32) for array in arrays]
    gltf = {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["EXT_mesh_gpu_instancing"],
        "buffers": [
            {
                "byteLength": a.nbytes,
                "uri": "data:application/octet-stream;base64," + base64.b64encode(a.tobytes()).decode(),
            }
            for a in floats
        ],
        "bufferViews": [{"buffer": i, "byteLength": a.nbytes} for i, a in enumerate(floats)],
        "accessors": [
            {"bufferView": i, "componentType": 5126, "count": len(a), "type": "VEC3" if a.shape[1] == 3 else "SCALAR"}
            for i, a in enumerate(floats)
        ],
        "materials": [
            {"name": name, "pbrMetallicRoughness": {"baseColorFactor": color, "metallicFactor": 0}}
            for name, color in [("green", [0, 1, 0, 1]), ("red", [1, 0, 0, 1])]
        ],
        "meshes": [
            {"name": "two", "primitives": [{"attributes": {"POSITION": i}, "material": 1 - i} for i in (0, 1)]},
            {"name": "one", "primitives": [{"attributes": {"POSITION": 2}, "material": 0}]},
        ],
        "nodes": [
            {"name": "root", "children": [1, 2]},
            {"name": "pair", "mesh": 0},
            {"name": "row", "mesh": 1, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 3}}}},
        ],
        "scenes": [{"nodes": [0]}],
        "animations": [
            {
                "name": "rise",
                "samplers": [{"input": 4, "output": 5}],
                "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
            }
        ],
    }
    path.write_text(json.dumps(gltf))
    return path


def at_four_squares(image: Array) -> list[Any]:
    return list(image[16, [8, 16, 24, 32]].tolist())
