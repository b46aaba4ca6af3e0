from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from typing import Literal, get_args, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Array
from ._camera import Camera
from ._native import Error
from ._scene import Scene

Output = Literal[
    "color",
    "depth",
    "normals",
    "ids",
    "node_ids",
    "instance_ids",
    "primitive_ids",
    "material_ids",
    "base_color",
    "triangles",
    "barycentrics",
]
_OUTPUTS = get_args(Output)


class Images:
    """The arrays of one frame, with rows from the top. They are yours to keep and to change.

    Only those that were asked for are there. It unpacks to them in that order, and a notebook shows the first.
    All but `color` tell of the surface at each pixel's centre. Where there is none, integers are -1 and the rest 0.

    Attributes:
        color: (H, W, 4) sRGB with straight alpha.
        depth: (H, W) distance along the view axis, in scene units.
        normals: (H, W, 3) unit shading normals, in world space.
        ids: (H, W) Object.id.
        node_ids, instance_ids, primitive_ids, material_ids: (H, W); see Scene.id_names().
        base_color: (H, W, 4) sRGB before any light.
        triangles: (H, W) the number of the face in its Mesh, or in its primitive of a Model.
        barycentrics: (H, W, 3) the weights of that face's corners.
    """

    color: NDArray[np.uint8]
    depth: NDArray[np.float32]
    normals: NDArray[np.float32]
    ids: NDArray[np.int32]
    node_ids: NDArray[np.int32]
    instance_ids: NDArray[np.int32]
    primitive_ids: NDArray[np.int32]
    material_ids: NDArray[np.int32]
    base_color: NDArray[np.uint8]
    triangles: NDArray[np.int32]
    barycentrics: NDArray[np.float32]

    def __init__(self, arrays: dict[str, Array]) -> None:
        """Use render()."""
        vars(self).update(arrays)

    def __getattr__(self, name: str) -> Array:
        hint = f"add {name!r} to the outputs of render()" if name in _OUTPUTS else f"there is no output {name!r}"
        raise AttributeError(hint)

    def __iter__(self) -> Iterator[Array]:
        return iter(vars(self).values())

    def __repr__(self) -> str:
        height, width = next(iter(self)).shape[:2]
        return f"<rastrum.Images of {width}x{height}: {', '.join(vars(self))}>"

    def png(self, output: Output | None = None) -> bytes:
        """A PNG file of one output, by default the first. Data becomes a picture as in `rastrum render`."""
        name = str(next(iter(vars(self)))) if output is None else output
        return _native.png(name, np.ascontiguousarray(getattr(self, name)))

    def _repr_png_(self) -> bytes:
        return self.png()


@overload
def render(
    scene: Scene,
    camera: Camera | None = None,
    outputs: Output | Iterable[Output] = ...,
    *,
    samples: Literal[1, 4] = 4,
) -> Images: ...


@overload
def render(
    scene: Scene,
    camera: Iterable[Camera],
    outputs: Output | Iterable[Output] = ...,
    *,
    samples: Literal[1, 4] = 4,
) -> list[Images]: ...


def render(
    scene: Scene,
    camera: Camera | Iterable[Camera] | None = None,
    outputs: Output | Iterable[Output] = ("color", "depth"),
    *,
    samples: Literal[1, 4] = 4,
) -> Images | list[Images]:
    """Draws the scene through a camera, by default Camera.framing(scene), or through each of many in parallel.

    `outputs` names members of Images. `samples` smooths the edges of the colour. Other Python threads run
    meanwhile, and may render too.
    """
    names: list[str] = [outputs] if isinstance(outputs, str) else list(dict.fromkeys(outputs))
    if not names or not set(names).issubset(_OUTPUTS):
        raise Error(f"outputs is {names}, but must be one or more of {', '.join(_OUTPUTS)}")
    if samples not in (1, 4):
        raise Error(f"samples is {samples}, but must be 1 or 4")
    if not isinstance(scene, Scene):
        raise TypeError(f"scene must be a rastrum.Scene, not {type(scene).__name__}")
    if camera is None:
        camera = Camera.framing(scene)
    cameras = [camera] if isinstance(camera, Camera) else list(camera)
    if not all(isinstance(one, Camera) for one in cameras):
        raise TypeError("camera must be a rastrum.Camera, or a list of them")

    frames, faults = _native.render(scene._describe(), [one._shot for one in cameras], names, samples)
    for fault in faults:
        warnings.warn(fault, stacklevel=2)
    images = [Images({name: np.asarray(pixels) for name, pixels in zip(names, frame)}) for frame in frames]
    return images[0] if isinstance(camera, Camera) else images


def set_threads(count: int) -> None:
    """Sets how many threads each call uses in this process; 0, the default, is one for each core.

    The bytes do not depend on it. Among many worker processes, 1 is fastest.
    """
    _native.set_threads(count)
