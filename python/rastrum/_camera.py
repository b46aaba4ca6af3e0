from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._arrays import Array
from ._model import Path, existing
from ._scene import Scene

_SIZE = (640, 480)


class Camera:
    """A pinhole or orthographic camera with its picture's size, as (width, height). It never changes.

    A `near` or `far` plane that is not given is fitted to the scene in each frame. A `fov` is vertical, in degrees.
    """

    def __init__(self, shot: _native.Shot) -> None:
        """Use one of the static methods."""
        self._shot = shot

    @staticmethod
    def from_opencv(
        K: ArrayLike,
        world_to_camera: ArrayLike,
        size: ArrayLike,
        *,
        orthographic: bool = False,
        near: float | None = None,
        far: float | None = None,
    ) -> Camera:
        """X is right, Y down and Z forward. K is 3x3, and the centre of the top left pixel is (0, 0)."""
        intrinsics = _arrays.numbers("K", K, (3, 3))
        view = _arrays.matrix("world_to_camera", world_to_camera).tolist()
        return Camera(_native.Shot.from_opencv(intrinsics, view, _arrays.size(size), orthographic, near, far))

    @staticmethod
    def from_opengl(view: ArrayLike, projection: ArrayLike, size: ArrayLike) -> Camera:
        """Y is up, the camera looks along -Z, and clip z runs from -w to w."""
        lens = _arrays.numbers("projection", projection, (4, 4))
        return Camera(_native.Shot.from_opengl(_arrays.matrix("view", view).tolist(), lens, _arrays.size(size)))

    @staticmethod
    def from_pose(
        pose: ArrayLike,
        size: ArrayLike = _SIZE,
        *,
        fov: float = 30,
        near: float | None = None,
        far: float | None = None,
    ) -> Camera:
        """`pose` leads from the camera to the world. As in glTF, Y is up and the camera looks along -Z."""
        return Camera(_native.Shot.from_pose(_arrays.matrix("pose", pose).tolist(), _arrays.size(size), fov, near, far))

    @staticmethod
    def look_at(
        eye: ArrayLike,
        target: ArrayLike = (0, 0, 0),
        size: ArrayLike = _SIZE,
        *,
        up: ArrayLike = (0, 1, 0),
        fov: float = 30,
        orthographic: bool = False,
        near: float | None = None,
        far: float | None = None,
    ) -> Camera:
        """If it is orthographic, things at the target's distance keep the size that perspective gives them."""
        start, end = _arrays.numbers("eye", eye, (3,)), _arrays.numbers("target", target, (3,))
        upwards = _arrays.direction("up", up)
        return Camera(_native.Shot.look_at(start, end, upwards, _arrays.size(size), fov, orthographic, near, far))

    @staticmethod
    def framing(
        scene: Scene,
        size: ArrayLike = _SIZE,
        *,
        azimuth: float | None = None,
        elevation: float | None = None,
        fov: float = 30,
        orthographic: bool = False,
    ) -> Camera:
        """Fills the picture with the scene as it is now, as `rastrum render` does. The angles are in degrees."""
        sides = _arrays.size(size)
        return Camera(_native.Shot.framing(scene._describe(), sides, azimuth, elevation, fov, orthographic))

    @staticmethod
    def load(path: Path) -> list[Camera]:
        """All the cameras in a file such as `rastrum render --camera-out` writes."""
        return [Camera(shot) for shot in _native.Shot.load(existing(path))]

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return self._shot.to_opencv()[2]

    @property
    def K(self) -> Array:
        """OpenCV's 3x3 intrinsics."""
        return np.array(self._shot.to_opencv()[0])

    @property
    def world_to_camera(self) -> Array:
        """OpenCV's 4x4 extrinsics."""
        return np.array(self._shot.to_opencv()[1])

    @property
    def pose(self) -> Array:
        """As from_pose() takes it. A light with this pose shines where the camera looks."""
        return np.array(self._shot.pose())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, self._shot.to_opencv()

    def __repr__(self) -> str:
        return f"<rastrum.Camera of {self.size[0]}x{self.size[1]} at {self.pose[:3, 3].tolist()}>"


def _restore(*values: Any) -> Camera:
    return Camera(_native.Shot.from_opencv(*values))
