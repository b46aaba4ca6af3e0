from __future__ import annotations

import copy
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._arrays import Array
from ._lights import Light, Sky
from ._material import Material, native_factors
from ._mesh import Mesh
from ._model import Model, load
from ._native import Error

_AnyLight = TypeVar("_AnyLight", bound=Light)


def _index_of(kind: str, wanted: int | str | None, list_names: Callable[[], list[str]]) -> int | None:
    if wanted is None:
        return None
    names = list_names()
    if wanted in names:
        return names.index(str(wanted))
    if not isinstance(wanted, str) and 0 <= operator.index(wanted) < len(names):
        return int(wanted)
    choices = ", ".join(f"{index} {name!r}" for index, name in enumerate(names))
    raise Error(f"there is no {kind} {wanted!r}; the model has {choices or 'none'}")


class Object:
    """A model or a mesh in a scene, as Scene.add() returns it. Change it at any time.

    Attributes:
        material: If set, it takes the place of all the model's own.
        time: Seconds into the animation, or None for the rest pose. Past the end, the last key frame holds.
        animation, variant, file_scene: One of the model's, by index or name.
    """

    __slots__ = (
        "_factors",
        "_id",
        "_model",
        "_pose",
        "animation",
        "file_scene",
        "material",
        "name",
        "time",
        "variant",
        "visible",
    )

    def __init__(self, number: int, model: Model | Mesh, pose: ArrayLike, name: str) -> None:
        """Use Scene.add()."""
        self._id = number
        self._pose = _arrays.matrix("pose", pose)
        self._factors: dict[int | None, dict[str, Any]] = {}  # None stands for all other materials.
        self._model = model
        self.name = name
        self.material: Material | None = None
        self.visible = True
        self.time: float | None = None
        self.animation: int | str | None = None
        self.variant: int | str | None = None
        self.file_scene: int | str | None = None

    def __repr__(self) -> str:
        return f"<rastrum.Object {self._id} of {self.model!r}>"

    @property
    def id(self) -> int:
        """What the output "ids" holds where it shows. A scene counts from 0, and gives no id twice."""
        return self._id

    @property
    def model(self) -> Model | Mesh:
        """What it shows. Another one drops the factors that were set for single materials."""
        return self._model

    @model.setter
    def model(self, model: Model | Mesh) -> None:
        if model is not self._model:
            self._model = _drawable(model)
            self._factors = {None: self._factors[None]} if None in self._factors else {}

    @property
    def pose(self) -> Any:
        """The 4x4 array from the model to the world. Set it to that, its first three rows or a translation."""
        return self._pose

    @pose.setter
    def pose(self, pose: ArrayLike) -> None:
        self._pose = _arrays.matrix("pose", pose)

    @property
    def vertices(self) -> Any:
        """Those of its Mesh. Assigning them replaces the mesh by Mesh.with_vertices()."""
        return self._mesh().vertices

    @vertices.setter
    def vertices(self, vertices: ArrayLike) -> None:
        self._model = self._mesh().with_vertices(vertices)

    def _mesh(self) -> Mesh:
        if not isinstance(self.model, Mesh):
            raise AttributeError(f"only a Mesh has vertices, and this object shows {self.model!r}")
        return self.model

    def set_factors(
        self,
        *,
        base_color: ArrayLike | None = None,
        metallic: float | None = None,
        roughness: float | None = None,
        emissive: ArrayLike | None = None,
        material: int | str | None = None,
    ) -> None:
        """Overrides numbers of one of the model's materials, or of all, and keeps their textures.

        Each call takes the place of the last for that material, so one with no numbers restores it.
        """
        factors: dict[str, Any] = {
            "base_color": None if base_color is None else _arrays.color("base_color", base_color),
            "metallic": metallic,
            "roughness": roughness,
            "emissive": None if emissive is None else _arrays.numbers("emissive", emissive, (3,)),
        }
        native_factors(**factors)
        chosen = _index_of("material", material, self.model._asset.materials)
        if chosen is None:
            self._factors.clear()
        self._factors[chosen] = factors

    def _native_factors(self) -> dict[int, _native.Factors]:
        given = {index: native_factors(**factors) for index, factors in self._factors.items()}
        of_all = dict.fromkeys(range(len(self.model._asset.materials())), given[None]) if None in given else {}
        return of_all | {index: factors for index, factors in given.items() if index is not None}

    def _put_into(self, scene: _native.Scene) -> None:
        asset = self.model._asset
        animation = _index_of("animation", self.animation, asset.animations)
        if animation is None and self.time is not None and asset.animations():
            animation = 0
        material = self.material or (self.model.material if isinstance(self.model, Mesh) else None)
        if not (material is None or isinstance(material, Material)):
            raise TypeError(f"material must be a rastrum.Material, not {type(material).__name__}")
        scene.put_object(
            self._id,
            asset,
            self._pose.tolist(),
            _index_of("scene", self.file_scene, asset.scenes),
            animation,
            self.time or 0.0,
            _index_of("variant", self.variant, asset.variants),
            material._asset if material else None,
            self._native_factors(),
            bool(self.visible),
            self.name.encode(errors="surrogateescape"),
        )


class IdName(NamedTuple):
    """What an id stands for: the id of its object, its number among that one's own, and its name."""

    object: int
    number: int
    name: str


@dataclass(eq=False, slots=True, kw_only=True)
class Scene:
    """Objects, lights, and how they are drawn. Change any of it between frames.

    Each setting is the option of `rastrum render` with the same name, and None stands for that one's default.
    Colours are sRGB, and angles are in degrees.
    """

    shading: Literal["pbr", "unlit", "lambert", "phong", "mirror"] = "pbr"
    background: ArrayLike | None = None
    sky: Sky | None = None
    up: ArrayLike | None = None
    exposure: float | None = None
    environment_intensity: float | None = None
    environment_rotation: float | None = None
    occlusion: float | None = None
    shadows: bool = False
    shadow_softness: float | None = None
    anisotropy: int | None = None
    shading_antialiasing: bool = True
    supersample: int = 1
    point_size: float | None = None
    edges: bool = False
    outlines: bool = False
    crease_angle: float | None = None
    edge_color: ArrayLike | None = None

    _objects: dict[int, Object] = field(default_factory=dict, init=False, repr=False)
    _lights: list[Light] = field(default_factory=list, init=False, repr=False)
    _next_id: int = field(default=0, init=False, repr=False)

    @overload
    def add(self, thing: _AnyLight, pose: ArrayLike | None = None) -> _AnyLight: ...  # type: ignore[misc]

    @overload
    def add(
        self, thing: object, pose: ArrayLike | None = None, *, material: Material | None = None, name: str | None = None
    ) -> Object: ...

    def add(
        self, thing: Any, pose: ArrayLike | None = None, *, material: Material | None = None, name: str | None = None
    ) -> Object | Light:
        """Adds a Model, a Mesh, or a mesh, point cloud or scene of trimesh, and returns its Object.

        A light is added and returned as it is, or as a copy if the scene has it already. `pose` is a 4x4 matrix,
        its first three rows or a translation.
        """
        if isinstance(thing, Light):
            light = copy.deepcopy(thing) if thing in self._lights else thing
            light.pose = _arrays.matrix("pose", light.pose if pose is None else pose)
            self._lights.append(light)
            return light
        model = _drawable(thing)
        if name is None:
            name = model.name if isinstance(model, Model) else ""
        added = Object(self._next_id, model, np.eye(4) if pose is None else pose, name)
        added.material = material
        self._objects[added.id] = added
        self._next_id += 1
        return added

    def remove(self, thing: Object | Light) -> None:
        """Takes out what add() returned."""
        if isinstance(thing, Light) and thing in self._lights:
            self._lights.remove(thing)
        elif isinstance(thing, Object) and self._objects.get(thing.id) is thing:
            del self._objects[thing.id]
        else:
            raise Error(f"{thing!r} is not in this scene")

    @property
    def objects(self) -> list[Object]:
        """In the order of their ids."""
        return list(self._objects.values())

    @property
    def lights(self) -> list[Light]:
        """Those that were added, and not the models' own."""
        return list(self._lights)

    def bounds(self) -> Array | None:
        """The lowest and the highest corner of the box around all that is visible, or None if nothing is."""
        corners = self._describe().bounds()
        return None if corners is None else np.array(corners)

    def id_names(self, kind: Literal["object", "node", "instance", "primitive", "material"]) -> dict[int, IdName]:
        """What each value of the output "ids", "node_ids", "instance_ids" and so on stands for."""
        return {row[0]: IdName(*row[1:]) for row in self._describe().id_names(kind)}

    def _describe(self) -> _native.Scene:
        scene = _native.Scene(self._settings())
        for placed in self.objects:
            placed._put_into(scene)
        for light in self.lights:
            light._add_to(scene)
        return scene

    def _settings(self) -> _native.Settings:
        settings = _native.Settings()
        settings.set_shading(self.shading)
        if self.sky is not None:
            if not isinstance(self.sky, Sky):
                raise TypeError(f"sky must be a rastrum.Sky, not {self.sky!r}")
            settings.set_sky(self.sky._sky)
        if self.background is not None:
            settings.background = _arrays.color("background", self.background)
            settings.keeps_background = True
        if self.edge_color is not None:
            settings.edge_color = _arrays.color("edge_color", self.edge_color)
        if self.up is not None:
            settings.up = _arrays.direction("up", self.up)
        for name in _PLAIN_SETTINGS:
            if (value := getattr(self, name)) is not None:
                try:
                    setattr(settings, name, value)
                except TypeError:
                    raise TypeError(f"{name} cannot be {value!r}") from None
        return settings


_PLAIN_SETTINGS = [
    "exposure",
    "environment_intensity",
    "environment_rotation",
    "occlusion",
    "shadows",
    "shadow_softness",
    "anisotropy",
    "shading_antialiasing",
    "supersample",
    "point_size",
    "edges",
    "outlines",
    "crease_angle",
]


def _drawable(thing: Any) -> Model | Mesh:
    if isinstance(thing, (Model, Mesh)):
        return thing
    if hasattr(thing, "graph") and hasattr(thing, "geometry"):
        return load("scene.glb", content=thing.export(file_type="glb"))
    if hasattr(thing, "vertices") and hasattr(thing, "visual"):
        return Mesh.from_trimesh(thing)
    raise TypeError(f"a scene takes a Model, a Mesh, a Light or an object of trimesh, not {type(thing).__name__}")
