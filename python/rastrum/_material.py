from __future__ import annotations

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal

from numpy.typing import ArrayLike

from . import _arrays, _native
from ._native import Error

_TEXTURES = ("base_color", "metallic_roughness", "normal", "emissive", "occlusion")


def native_factors(
    base_color: ArrayLike | None = None,
    metallic: float | None = None,
    roughness: float | None = None,
    emissive: ArrayLike | None = None,
) -> _native.Factors:
    for name, share in ("metallic", metallic), ("roughness", roughness):
        if share is not None and not 0 <= share <= 1:
            raise Error(f"{name} is {share}, but must be from 0 to 1")
    return _native.Factors(
        None if base_color is None else _arrays.color("base_color", base_color),
        metallic,
        roughness,
        None if emissive is None else _arrays.numbers("emissive", emissive, (3,)),
    )


@dataclass(frozen=True, eq=False)
class Material:
    """glTF's metallic-roughness material. It never changes; dataclasses.replace() makes another.

    The colours are linear. A texture is an array of (H, W), (H, W, 3) or (H, W, 4), or a PIL image, and multiplies
    its factor. Those of colours are sRGB, and metallic_roughness_texture has roughness in green and metalness in
    blue. By default, alpha_mode is "blend" if the base colour or its texture is anywhere transparent.
    """

    base_color: ArrayLike = (1.0, 1.0, 1.0, 1.0)
    metallic: float = 0.0
    roughness: float = 0.6
    emissive: ArrayLike = (0.0, 0.0, 0.0)
    base_color_texture: Any = None
    metallic_roughness_texture: Any = None
    normal_texture: Any = None
    emissive_texture: Any = None
    occlusion_texture: Any = None
    alpha_mode: Literal["opaque", "mask", "blend"] | None = None
    alpha_cutoff: float = 0.5
    double_sided: bool = True
    unlit: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "base_color", tuple(_arrays.color("base_color", self.base_color)))
        object.__setattr__(self, "emissive", tuple(_arrays.numbers("emissive", self.emissive, (3,))))
        for name in (f"{use}_texture" for use in _TEXTURES):
            if getattr(self, name) is not None:
                object.__setattr__(self, name, _arrays.texture(name, getattr(self, name)))
        _ = self._asset  # A wrong value shows now, and not in some later frame.

    def __reduce__(self) -> tuple[Any, ...]:
        return Material, tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def _asset(self) -> _native.Asset:
        is_clear = _arrays.color("base_color", self.base_color)[3] < 1 or (
            self.base_color_texture is not None and (self.base_color_texture[..., 3] < 255).any()
        )
        return _native.material(
            native_factors(self.base_color, self.metallic, self.roughness, self.emissive),
            [getattr(self, f"{use}_texture") for use in _TEXTURES],
            self.alpha_mode or ("blend" if is_clear else "opaque"),
            self.alpha_cutoff,
            self.double_sided,
            self.unlit,
        )
