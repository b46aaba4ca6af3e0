from __future__ import annotations

import copy
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._arrays import Array
from ._material import Material


def _floats(name: str, value: ArrayLike | None, width: int) -> Array | None:
    return None if value is None else _arrays.frozen(_arrays.checked(name, value, (None, width)), np.float32)


def _colors(name: str, value: ArrayLike | None) -> Array | None:
    return None if value is None else _arrays.rgba(name, _arrays.checked(name, value, (None, 3), (None, 4)))


class Mesh:
    """Triangles, lines or points from arrays, which are copied. It never changes; see Object.vertices."""

    def __init__(
        self,
        vertices: ArrayLike,
        faces: ArrayLike | None = None,
        *,
        normals: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        face_colors: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        material: Material | None = None,
        smooth: bool | None = None,
    ) -> None:
        """Takes (N, 3) vertices, and (M, 3) faces for triangles, (M, 2) for lines or none for points.

        Colours are sRGB, with or without alpha: floats from 0 to 1, or bytes. UV (0, 0) is a texture's top left
        corner. Without normals, `smooth` chooses between the mean of the faces at each vertex and flat faces; by
        default, a mesh is smooth unless it is angular, as a box is.
        """
        self._faces = None if faces is None else _arrays.indices("faces", faces, (None, 3), (None, 2))
        self._colors = _colors("colors", colors)
        self._face_colors = _colors("face_colors", face_colors)
        self._uvs = _floats("uvs", uvs, 2)
        self._material = material
        self._smooth = smooth
        self._build(vertices, normals)
        if smooth is None:  # It must not change its mind as it bends.
            self._smooth = self._asset.has_normals()

    def _build(self, vertices: ArrayLike, normals: ArrayLike | None) -> None:
        self._vertices = _arrays.frozen(_arrays.checked("vertices", vertices, (None, 3)), np.float64)
        self._normals = _floats("normals", normals, 3)
        self._asset = _native.mesh(
            self._vertices,
            1 if self._faces is None else self._faces.shape[1],
            self._faces,
            self._normals,
            self._uvs,
            self._colors,
            self._face_colors,
            self._smooth,
        )

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_asset"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._build(self._vertices, self._normals)

    def __copy__(self) -> Mesh:
        twin = object.__new__(Mesh)
        vars(twin).update(vars(self))
        return twin

    def __repr__(self) -> str:
        faces = "" if self._faces is None else f" and {len(self._faces)} faces"
        return f"<rastrum.Mesh of {len(self._vertices)} vertices{faces}>"

    @property
    def vertices(self) -> Array:
        """Read-only."""
        return self._vertices

    @property
    def faces(self) -> Array | None:
        """Read-only; None for points."""
        return self._faces

    @property
    def material(self) -> Material | None:
        """None for the default: matte, two-sided, and light grey unless the mesh has colours."""
        return self._material

    def with_vertices(self, vertices: ArrayLike, normals: ArrayLike | None = None) -> Mesh:
        """The same mesh with its vertices elsewhere. Normals that are not given are worked out again."""
        moved = copy.copy(self)
        moved._build(vertices, normals)
        return moved

    @staticmethod
    def from_trimesh(mesh: Any, *, material: Material | None = None, smooth: bool | None = None) -> Mesh:
        """Takes a Trimesh or a PointCloud, with its colours, or its UVs and material."""
        visual = mesh.visual
        looks: dict[str, Any] = {}
        if visual.kind == "vertex" and len(visual.vertex_colors) > 0:
            looks["colors"] = visual.vertex_colors
        elif visual.kind == "face":
            looks["face_colors"] = visual.face_colors
        elif visual.kind == "texture":
            material = material or _material_from_trimesh(visual.material)
            if visual.uv is not None:
                looks["uvs"] = np.asarray(visual.uv) * (1, -1) + (0, 1)  # trimesh counts v from the bottom.
            # A file's own hide the seams of its texture. Those that trimesh would make up round off a box.
            if smooth is not False and "vertex_normals" in getattr(mesh, "_cache", ()):
                looks["normals"] = mesh.vertex_normals
        return Mesh(mesh.vertices, getattr(mesh, "faces", None), material=material, smooth=smooth, **looks)


def _material_from_trimesh(given: Any) -> Material:
    is_simple = hasattr(given, "to_pbr") and not hasattr(given, "baseColorFactor")
    pbr = given.to_pbr() if is_simple else given

    def member(name: str, default: Any) -> Any:
        value = getattr(pbr, name, None)
        return default if value is None else value

    # A simple material is grey unless it is told otherwise, which is not meant to darken its image.
    is_untinted = is_simple and pbr.baseColorTexture is not None
    return Material(
        base_color=(1, 1, 1) if is_untinted else member("baseColorFactor", (1, 1, 1)),
        metallic=member("metallicFactor", 0 if is_simple else 1),
        roughness=member("roughnessFactor", 1),
        emissive=member("emissiveFactor", (0, 0, 0)),
        base_color_texture=member("baseColorTexture", None),
        metallic_roughness_texture=member("metallicRoughnessTexture", None),
        normal_texture=member("normalTexture", None),
        emissive_texture=member("emissiveTexture", None),
        occlusion_texture=member("occlusionTexture", None),
        alpha_mode=None if is_simple else member("alphaMode", "OPAQUE").lower(),
        alpha_cutoff=member("alphaCutoff", 0.5),
        double_sided=is_simple or member("doubleSided", False),
    )
