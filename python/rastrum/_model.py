from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import Any, Union

import numpy as np

from . import _native
from ._arrays import Array

Path = Union[str, bytes, "os.PathLike[str]", "os.PathLike[bytes]"]


def existing(path: Path) -> bytes:
    """Raises what open() would if it is not there."""
    os.stat(path)
    return os.fsencode(path)


class Model:
    """What a model file holds. It never changes, and any number of scenes and threads can share it."""

    def __init__(self, path: bytes, content: bytes | None, asset_roots: list[bytes]) -> None:
        """Use load()."""
        self._asset = _native.load(path, content, asset_roots)
        self._source = (os.path.abspath(path), content, [os.path.abspath(root) for root in asset_roots])
        self.name = os.fsdecode(os.path.basename(path))

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, self._source

    def __deepcopy__(self, memo: object) -> Model:
        return self

    def __repr__(self) -> str:
        return f"<rastrum.Model {self.name!r}>"

    @property
    def up(self) -> tuple[float, float, float]:
        """The axis that points up by the habit of its format: +Z for STL, and otherwise +Y."""
        return self._asset.up()

    @property
    def animations(self) -> list[tuple[str, float]]:
        """The name of each, and its length in seconds."""
        return list(zip(self._asset.animations(), self._asset.durations()))

    @property
    def materials(self) -> list[str]:
        """Their names."""
        return self._asset.materials()

    @property
    def variants(self) -> list[str]:
        """The names of its material variants."""
        return self._asset.variants()

    @property
    def scenes(self) -> list[str]:
        """The names of the file's scenes."""
        return self._asset.scenes()

    @property
    def primitives(self) -> list[tuple[Array, Array]]:
        """The vertices, in the mesh's own space, and the faces of each. The output "triangles" counts these faces."""
        return [
            (np.frombuffer(vertices, np.float32).reshape(-1, 3), np.frombuffer(faces, np.uint32).reshape(-1, corners))
            for vertices, faces, corners in self._asset.primitives()
        ]


def load(path: Path, *, content: bytes | None = None, asset_roots: Path | Iterable[Path] = ()) -> Model:
    """Reads a .gltf, .glb, .obj, .stl or .ply file.

    With `content`, those bytes are read, and `path` gives only the format and the folder of any other files.
    `asset_roots` are further folders that the model may read. A fault that can be worked around is a warning.
    """
    name = existing(path) if content is None else os.fsencode(path)
    roots = [asset_roots] if isinstance(asset_roots, (str, bytes, os.PathLike)) else asset_roots
    model = Model(name, None if content is None else bytes(content), [os.fsencode(root) for root in roots])
    for warning in model._asset.warnings():
        warnings.warn(warning, stacklevel=2)
    return model
