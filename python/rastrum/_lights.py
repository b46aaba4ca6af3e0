from __future__ import annotations

import math
import os
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._arrays import Array
from ._model import Path, existing


@dataclass(eq=False, slots=True, kw_only=True)
class Light:
    """What all lights have. A light shines down the -Z of its pose. Change it at any time."""

    color: ArrayLike = (1.0, 1.0, 1.0)
    intensity: float = 1.0
    pose: Any = field(default_factory=lambda: np.eye(4))

    _KIND: ClassVar[str]

    def _reach(self) -> tuple[float, float, float]:
        return math.inf, 0, 45

    def _add_to(self, scene: _native.Scene) -> None:
        pose = _arrays.matrix("a light's pose", self.pose).tolist()
        color = _arrays.color("a light's color", self.color)[:3]
        scene.add_light(self._KIND, pose, color, self.intensity, *self._reach())


@dataclass(eq=False, slots=True, kw_only=True)
class DirectionalLight(Light):
    """Parallel rays. The intensity is in lux: pi makes a white surface that faces it white."""

    _KIND: ClassVar[str] = "directional"


@dataclass(eq=False, slots=True, kw_only=True)
class PointLight(Light):
    """Shines all around. The intensity is in candela, and fades to nothing at `range`."""

    range: float = math.inf

    _KIND: ClassVar[str] = "point"

    def _reach(self) -> tuple[float, float, float]:
        return self.range, 0, 45


@dataclass(eq=False, slots=True, kw_only=True)
class SpotLight(PointLight):
    """A point light that fades out between two angles from its axis, in degrees."""

    inner_cone: float = 0.0
    outer_cone: float = 45.0

    _KIND: ClassVar[str] = "spot"

    def _reach(self) -> tuple[float, float, float]:
        return self.range, self.inner_cone, self.outer_cone


class Sky:
    """What surrounds a scene and lights it. It never changes, and scenes can share it."""

    def __init__(self, source: Path | Array) -> None:
        """Takes a .hdr panorama, a folder of six faces, or an (H, W, 3) panorama of linear light."""
        self._source: bytes | Array
        if isinstance(source, (str, bytes, os.PathLike)):
            self._source = os.path.abspath(existing(source))
        else:
            self._source = _arrays.frozen(_arrays.checked("a panorama", source, (None, None, 3)), np.float32)
            if not (np.isfinite(self._source) & (self._source >= 0)).all():
                raise _native.Error("a panorama's light must be finite and at least 0")
        self._sky = _native.Sky(self._source)

    def __reduce__(self) -> tuple[Any, ...]:
        return Sky, (self._source,)

    def __deepcopy__(self, memo: object) -> Sky:
        return self
