from __future__ import annotations

import io
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pytest
from PIL import Image
from shapes import CAMERA, MIDDLE, SQUARE, SQUARE_FACES, SQUARE_UVS, WORLD_TO_CAMERA, K, bumpy_sheet, scene_of, square

import rastrum

TEXELS = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]], np.uint8).repeat(4, 0).repeat(4, 1)


def base_colors_of_quarters(thing: object) -> Any:
    return rastrum.render(scene_of(thing), CAMERA, "base_color").base_color[12:21:8, 16:25:8, :3].tolist()


@pytest.mark.parametrize(
    "convert",
    [
        lambda a: a.tolist(),
        lambda a: a.astype(np.int8),
        lambda a: a.astype(np.float16),
        lambda a: a.astype(">f4"),
        np.asfortranarray,
        lambda a: a.repeat(2, axis=1)[:, ::2],
        lambda a: a[::-1].copy()[::-1],
    ],
)
def test_any_type_and_layout_gives_the_same_mesh(convert: Callable[[Any], Any]) -> None:
    expected = rastrum.render(scene_of(square()), CAMERA).color
    mesh = rastrum.Mesh(convert(SQUARE), convert(SQUARE_FACES))
    assert (rastrum.render(scene_of(mesh), CAMERA).color == expected).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rastrum.Mesh(SQUARE.T, SQUARE_FACES), r"vertices has the shape \(3, 4\), but must be \(N, 3\)"),
        (lambda: rastrum.Mesh(SQUARE, [[0, 1, 2, 3]]), r"faces has the shape \(1, 4\)"),
        (lambda: rastrum.Mesh(SQUARE, SQUARE_FACES + 1), "face 1 has the index 4, but there are 4 vertices"),
        (lambda: rastrum.Mesh(SQUARE, SQUARE_FACES - 1), "face 0 has the index -1"),
        (lambda: rastrum.Mesh(SQUARE, SQUARE_FACES + 2**32), "face 0 has the index 4294967296"),
        (lambda: rastrum.Mesh(SQUARE, SQUARE_FACES / 2), "faces must hold whole numbers"),
        (lambda: square(normals=SQUARE[:3]), "3 normals for 4 vertices"),
        (lambda: square(colors=SQUARE + 200), "colors must be from 0 to 1"),
        (lambda: square().with_vertices(SQUARE[:2]), "face 0 has the index 2"),
        (lambda: rastrum.Material(roughness=2), "roughness is 2"),
        (lambda: rastrum.Material(base_color_texture=np.zeros((0, 4, 3))), "cannot be 4x0"),
        (lambda: rastrum.Scene().add(square(), pose=np.eye(3)), r"pose has the shape \(3, 3\)"),
        (lambda: rastrum.Camera.from_opencv(K.T, WORLD_TO_CAMERA, (4, 4)), "the intrinsics must be"),
        (lambda: rastrum.Camera.from_opencv(K, 2 * WORLD_TO_CAMERA, (4, 4)), "world_to_camera must be a rotation"),
        (lambda: rastrum.Camera.from_opencv(K, WORLD_TO_CAMERA, (4, 0)), "size is 4x0"),
        (lambda: rastrum.Camera.look_at((0, 0, 1), near=2, far=1), "near plane that is not before"),
        (lambda: rastrum.Camera.look_at((0, 0, 1), fov=180), "fov is 180"),
        (lambda: rastrum.render(rastrum.Scene(supersample=0), CAMERA), "supersampling is 0"),
        (lambda: rastrum.load("a.obj", content=b"v 0 0 0\nf 1 2 3\n"), "a.obj"),
    ],
)
def test_a_wrong_value_is_named(call: Callable[[], object], message: str) -> None:
    with pytest.raises(rastrum.Error, match=message):
        call()


def test_what_is_missing_is_named() -> None:
    with pytest.raises(FileNotFoundError, match="absent.glb"):
        rastrum.load("absent.glb")
    with pytest.raises(AttributeError, match="add 'ids' to the outputs"):
        _ = rastrum.render(rastrum.Scene(), CAMERA).ids


def test_a_mesh_keeps_its_own_copy() -> None:
    vertices = SQUARE.copy()
    mesh = rastrum.Mesh(vertices, SQUARE_FACES)
    vertices += 1
    assert (mesh.vertices == SQUARE).all()


@pytest.mark.parametrize(
    "color", [[51, 102, 204], np.array([0.2, 0.4, 0.8]), np.array([51, 102, 204], np.uint16) * 257]
)
def test_colours_of_any_scale_are_srgb(color: Any) -> None:
    for mesh in square(colors=np.tile(color, (4, 1))), square(face_colors=np.tile(color, (2, 1))):
        assert base_colors_of_quarters(mesh)[0][0] == [51, 102, 204]


@pytest.mark.parametrize("image", [TEXELS, TEXELS / 255, Image.fromarray(TEXELS)])
def test_uv_zero_is_a_textures_top_left(image: Any) -> None:
    mesh = square(uvs=SQUARE_UVS, material=rastrum.Material(base_color_texture=image))
    assert base_colors_of_quarters(mesh) == TEXELS[::4, ::4].tolist()


def test_an_image_of_16_bits_keeps_its_grey() -> None:
    image = Image.fromarray(np.full((2, 2), 100 * 257, np.uint16))
    assert rastrum.Material(base_color_texture=image).base_color_texture[0, 0].tolist() == [100, 100, 100, 255]


def test_one_asset_root_needs_no_list(tmp_path: Path) -> None:
    (tmp_path / "red.mtl").write_text("newmtl red\nKd 1 0 0\n")
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner/a.obj").write_text("mtllib ../red.mtl\nusemtl red\nv -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n")
    model = rastrum.load(tmp_path / "inner/a.obj", asset_roots=str(tmp_path))
    assert base_colors_of_quarters(model)[0][0] == [255, 0, 0]


def test_trimesh_counts_v_from_the_bottom() -> None:
    material = SimpleNamespace(baseColorFactor=None, baseColorTexture=Image.fromarray(TEXELS))
    visual = SimpleNamespace(kind="texture", uv=(SQUARE[:, :2] + 1) / 2, material=material)
    mesh = SimpleNamespace(vertices=SQUARE, faces=SQUARE_FACES, vertex_normals=[[0, 0, 1]] * 4, visual=visual)
    assert base_colors_of_quarters(mesh) == TEXELS[::4, ::4].tolist()


@pytest.mark.parametrize(("cache", "expected"), [({}, [0, 0, 1]), ({"vertex_normals"}, [0.6, 0, 0.8])])
def test_trimesh_gives_only_the_normals_that_it_holds(cache: object, expected: list[float]) -> None:
    visual = SimpleNamespace(kind="texture", uv=None, material=SimpleNamespace())
    normals = [[0.6, 0, 0.8]] * 4
    mesh = SimpleNamespace(vertices=SQUARE, faces=SQUARE_FACES, vertex_normals=normals, visual=visual, _cache=cache)
    assert rastrum.render(scene_of(mesh), CAMERA, "normals").normals[MIDDLE] == pytest.approx(expected, abs=1e-3)


def test_only_an_angular_mesh_is_flat_by_default() -> None:
    def directions(vertices: Any, faces: Any, **options: Any) -> int:
        normals = rastrum.render(scene_of(rastrum.Mesh(vertices, faces, **options)), CAMERA, "normals").normals
        return len(np.unique(normals[normals.any(axis=-1)].round(2) + 0.0, axis=0))

    roof = SQUARE + np.array([[0, 0, 1], [0, 0, -1], [0, 0, 1], [0, 0, -1]])
    assert directions(roof, SQUARE_FACES) == 2 < directions(roof, SQUARE_FACES, smooth=True)
    sheet = bumpy_sheet(side=3)
    assert directions(*sheet) == directions(*sheet, smooth=True) > 2 * directions(*sheet, smooth=False)


def test_survey_coordinates_keep_their_precision() -> None:
    far = np.array([5e6 + 0.3, 4e6, 100.01])
    camera = rastrum.Camera.look_at(far + np.array([0, 0, 5]), far, (40, 32))
    near = rastrum.render(scene_of(square()), rastrum.Camera.look_at((0, 0, 5), size=(40, 32))).depth
    assert rastrum.render(scene_of(rastrum.Mesh(SQUARE + far, SQUARE_FACES)), camera).depth == pytest.approx(near)


def test_a_notebook_shows_the_first_output() -> None:
    images = rastrum.render(scene_of(square()), CAMERA, ("color", "normals"))
    assert (np.asarray(Image.open(io.BytesIO(images._repr_png_()))) == images.color).all()
    assert np.asarray(Image.open(io.BytesIO(images.png("normals"))))[MIDDLE].tolist() == [128, 128, 255, 255]
