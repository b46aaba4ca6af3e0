"""Renders 3D scenes into NumPy arrays on the CPU, with no display, GPU or OpenGL.

scene = rastrum.Scene()
helmet = scene.add(rastrum.load("helmet.glb"))
images = rastrum.render(scene, rastrum.Camera.framing(scene), outputs=("color", "depth", "ids"))
mask = images.ids == helmet.id
"""

from ._camera import Camera
from ._lights import DirectionalLight, Light, PointLight, Sky, SpotLight
from ._material import Material
from ._mesh import Mesh
from ._model import Model, load
from ._native import Error
from ._native import version as __version__
from ._render import Images, render, set_threads
from ._scene import IdName, Object, Scene

__all__ = [
    "Camera",
    "DirectionalLight",
    "Error",
    "IdName",
    "Images",
    "Light",
    "Material",
    "Mesh",
    "Model",
    "Object",
    "PointLight",
    "Scene",
    "Sky",
    "SpotLight",
    "__version__",
    "load",
    "render",
    "set_threads",
]
