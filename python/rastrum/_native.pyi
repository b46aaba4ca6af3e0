"""The compiled part, from python/native. Vectors are sequences, and matrices are sequences of rows."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

_Array = NDArray[Any]
_Vector = Sequence[float]
_Matrix = Sequence[_Vector]
_Size = Sequence[int]

version: str

class Error(ValueError): ...

class Factors:
    def __init__(
        self, base_color: _Vector | None, metallic: float | None, roughness: float | None, emissive: _Vector | None, /
    ) -> None: ...

class Asset:
    def up(self) -> tuple[float, float, float]: ...
    def warnings(self) -> list[str]: ...
    def variants(self) -> list[str]: ...
    def scenes(self) -> list[str]: ...
    def materials(self) -> list[str]: ...
    def animations(self) -> list[str]: ...
    def durations(self) -> list[float]: ...
    def primitives(self) -> list[tuple[bytes, bytes, int]]: ...
    def has_normals(self) -> bool: ...

def load(path: bytes, content: bytes | None, asset_roots: list[bytes], /) -> Asset: ...
def mesh(
    vertices: _Array,
    corners: int,
    faces: _Array | None,
    normals: _Array | None,
    uvs: _Array | None,
    colors: _Array | None,
    face_colors: _Array | None,
    smooth: bool | None,
    /,
) -> Asset: ...
def material(
    factors: Factors, textures: list[_Array | None], alpha_mode: str, cutoff: float, double_sided: bool, unlit: bool, /
) -> Asset: ...

class Sky:
    def __init__(self, source: bytes | _Array, /) -> None: ...

class Settings:
    background: _Vector
    keeps_background: bool
    up: _Vector
    exposure: float | None
    anisotropy: int
    shadows: bool
    edges: bool
    environment_intensity: float
    environment_rotation: float
    occlusion: float
    shadow_softness: float
    shading_antialiasing: bool
    supersample: int
    point_size: float | None
    outlines: bool
    crease_angle: float
    edge_color: _Vector
    def set_shading(self, name: str, /) -> None: ...
    def set_sky(self, sky: Sky, /) -> None: ...

class Scene:
    def __init__(self, settings: Settings, /) -> None: ...
    def put_object(
        self,
        id: int,
        asset: Asset,
        pose: _Matrix,
        file_scene: int | None,
        animation: int | None,
        seconds: float,
        variant: int | None,
        material: Asset | None,
        factors: dict[int, Factors],
        visible: bool,
        name: bytes,
        /,
    ) -> None: ...
    def add_light(
        self, kind: str, pose: _Matrix, color: _Vector, intensity: float, range: float, inner: float, outer: float, /
    ) -> None: ...
    def id_names(self, kind: str, /) -> list[tuple[int, int, int, str]]: ...
    def bounds(self) -> tuple[_Vector, _Vector] | None: ...

class Shot:
    @staticmethod
    def from_opencv(
        intrinsics: _Matrix, view: _Matrix, size: _Size, orthographic: bool, near: float | None, far: float | None, /
    ) -> Shot: ...
    @staticmethod
    def from_opengl(view: _Matrix, projection: _Matrix, size: _Size, /) -> Shot: ...
    @staticmethod
    def from_pose(pose: _Matrix, size: _Size, fov: float, near: float | None, far: float | None, /) -> Shot: ...
    @staticmethod
    def look_at(
        eye: _Vector,
        target: _Vector,
        up: _Vector,
        size: _Size,
        fov: float,
        orthographic: bool,
        near: float | None,
        far: float | None,
        /,
    ) -> Shot: ...
    @staticmethod
    def framing(
        scene: Scene, size: _Size, azimuth: float | None, elevation: float | None, fov: float, orthographic: bool, /
    ) -> Shot: ...
    @staticmethod
    def load(path: bytes, /) -> list[Shot]: ...
    def to_opencv(self) -> tuple[_Matrix, _Matrix, tuple[int, int], bool, float | None, float | None]: ...
    def pose(self) -> _Matrix: ...

class Pixels: ...

def render(
    scene: Scene, shots: list[Shot], outputs: list[str], samples: int, /
) -> tuple[list[list[Pixels]], list[str]]: ...
def png(output: str, pixels: _Array, /) -> bytes: ...
def set_threads(count: int, /) -> None: ...
