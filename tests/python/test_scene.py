from __future__ import annotations

import math
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from shapes import (
    CAMERA,
    MIDDLE,
    SQUARE,
    at_four_squares,
    bumpy_sheet,
    middle_color,
    scene_of,
    square,
    world_points,
    write_gltf,
)

import rastrum


def test_objects_move_hide_and_leave_between_frames() -> None:
    scene = rastrum.Scene()
    back, front = scene.add(square()), scene.add(square(), pose=(0, 0, 1))

    def seen() -> tuple[int, float]:
        ids, depth = rastrum.render(scene, CAMERA, ("ids", "depth"))
        return ids[MIDDLE], round(float(depth[MIDDLE]), 4)

    assert seen() == (front.id, 4)
    front.pose[2, 3] = 2
    assert seen() == (front.id, 3)
    front.vertices = SQUARE + np.array([0, 0, 0.5])
    assert seen() == (front.id, 2.5)
    front.visible = False
    assert seen() == (back.id, 5)
    scene.remove(back)
    assert seen() == (-1, 0)
    assert scene.add(square()).id == 2
    assert seen() == (2, 5)


def test_triangles_and_barycentrics_lead_to_the_point_that_depth_gives() -> None:
    vertices, faces = bumpy_sheet()
    vertices[0, 2] = 9  # Behind the eye, so its triangles are clipped.
    scene = scene_of(rastrum.Mesh(vertices, faces))
    depth, triangles, weights = rastrum.render(scene, CAMERA, ("depth", "triangles", "barycentrics"))
    hit = triangles >= 0
    assert hit.sum() > 400
    assert (hit == (depth > 0)).all()
    points = np.einsum("pc,pcx->px", weights[hit], vertices[faces[triangles[hit]]])
    assert np.abs(points - world_points(depth)[hit]).max() < 0.005
    assert (rastrum.render(scene, CAMERA, "triangles").triangles == triangles).all()
    assert (rastrum.render(scene, CAMERA, ("depth", "normals")).depth == rastrum.render(scene, CAMERA).depth).all()


def test_points_and_lines_are_numbered() -> None:
    points = scene_of(rastrum.Mesh([[0, 0, 0], [1, 0, 0]]))
    assert rastrum.render(points, CAMERA, "triangles").triangles[16, [20, 24, 28]].tolist() == [0, -1, 1]
    lines = scene_of(rastrum.Mesh(SQUARE, [[0, 1], [3, 2]]))
    numbers, weights = rastrum.render(lines, CAMERA, ("triangles", "barycentrics"))
    assert numbers[8, 16] == 1
    assert weights[8, 16] == pytest.approx([0.75, 0.25, 0], abs=1e-3)


def test_each_kind_of_id_counts_on_through_the_objects(tmp_path: Path) -> None:
    scene = rastrum.Scene()
    scene.add(square(), pose=(0, 9, 0))  # One of each kind, out of sight.
    scene.add(rastrum.load(write_gltf(tmp_path / "a.gltf")))
    images = rastrum.render(scene, CAMERA, ("ids", "node_ids", "instance_ids", "primitive_ids", "material_ids"))
    assert [at_four_squares(ids) for ids in images] == [[1] * 4, [2, 2, 3, 3], [1, 1, 2, 3], [1, 2, 3, 3], [2, 1, 1, 1]]
    assert all(ids[0, 0] == -1 for ids in images)
    assert scene.id_names("instance")[3] == (1, 2, "row[1]")
    assert scene.id_names("material")[2].name == "red"
    assert scene.id_names("object")[1].name == "a.gltf"


def test_a_model_plays_its_animation_in_its_pose(tmp_path: Path) -> None:
    model = rastrum.load(write_gltf(tmp_path / "a.gltf"))
    assert model.animations == [("rise", 2)]
    assert [faces.shape for _, faces in model.primitives] == [(2, 3)] * 3
    scene = rastrum.Scene()
    placed = scene.add(model, pose=np.diag([2, 2, 2, 1]))
    placed.time, placed.animation = 1, "rise"
    assert scene.bounds() == pytest.approx(np.array([[-3.8, -0.8, 0], [3.8, 1.8, 0]]))
    placed.animation = "fall"
    with pytest.raises(rastrum.Error, match="no animation 'fall'; the model has 0 'rise'"):
        scene.bounds()


def test_materials_change_between_frames(tmp_path: Path) -> None:
    scene = scene_of(rastrum.load(write_gltf(tmp_path / "a.gltf")))
    (placed,) = scene.objects
    red, green, blue, grey = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [188, 188, 188, 255]

    def colors() -> list[Any]:
        return at_four_squares(rastrum.render(scene, CAMERA, "base_color").base_color)

    assert colors() == [red, green, green, green]
    placed.set_factors(base_color=(0, 0, 1), material="green")
    assert colors() == [red, blue, blue, blue]
    placed.set_factors()
    placed.material = rastrum.Material(base_color=(0.503, 0.503, 0.503))
    assert colors() == [grey] * 4


def test_only_the_factors_for_all_materials_pass_to_another_model(tmp_path: Path) -> None:
    model = rastrum.load(write_gltf(tmp_path / "a.gltf"))
    scene = scene_of(model)
    (placed,) = scene.objects
    placed.set_factors(base_color=(0, 0, 1))
    placed.set_factors(base_color=(1, 1, 1), material="red")
    blue, white = [0, 0, 255, 255], [255] * 4
    assert at_four_squares(rastrum.render(scene, CAMERA, "base_color").base_color) == [white, blue, blue, blue]
    placed.model = square()
    assert rastrum.render(scene, CAMERA, "base_color").base_color[MIDDLE].tolist() == blue
    placed.model = model
    assert at_four_squares(rastrum.render(scene, CAMERA, "base_color").base_color) == [blue] * 4


def test_a_surface_that_is_less_than_half_opaque_has_no_label() -> None:
    scene = scene_of(square())
    veil = scene.add(square(), pose=(0, 0, 1))
    for alpha, expected in (0.4, 0), (0.6, 1):
        veil.material = rastrum.Material(base_color=(1, 1, 1, alpha))
        assert rastrum.render(scene, CAMERA, "ids").ids[MIDDLE] == expected


def test_lights_follow_the_cosine_and_the_inverse_square() -> None:
    scene = scene_of(square(material=rastrum.Material(roughness=1)), environment_intensity=0)
    assert middle_color(scene)[0] == 0
    sun = scene.add(rastrum.DirectionalLight(intensity=1.5))
    lit = middle_color(scene)
    # 1.5 / pi, less the 0.04 that tone mapping takes off, is 176 in sRGB. The surface also reflects a little.
    assert lit[0] == pytest.approx(176, abs=5)
    scene.remove(sun)
    lamp = scene.add(rastrum.PointLight(intensity=6), pose=(0, 0, 2))
    assert middle_color(scene) == lit
    lamp.pose[2, 3], lamp.intensity = 4, 24
    assert middle_color(scene) == lit
    scene.remove(lamp)
    spot = scene.add(rastrum.SpotLight(intensity=6, inner_cone=5, outer_cone=10), pose=(0, 0, 2))
    assert middle_color(scene) == lit
    spot.pose = (1, 0, 2)
    assert middle_color(scene)[0] == 0
    spot.intensity = math.nan
    with pytest.raises(rastrum.Error, match="light 0: its intensity"):
        middle_color(scene)


def test_a_light_that_is_added_twice_shines_from_both_places() -> None:
    scene, light = rastrum.Scene(), rastrum.PointLight(intensity=3)
    added = [scene.add(light, pose=(x, 0, 2)) for x in (-1, 1)]
    assert scene.lights == added
    assert [(one.pose[0, 3], one.intensity) for one in added] == [(-1, 3), (1, 3)]


def test_an_even_sky_is_what_a_white_surface_shows() -> None:
    sky = rastrum.Sky(np.full((4, 8, 3), 0.54))
    scene = scene_of(square(material=rastrum.Material(roughness=1)), sky=sky)
    assert middle_color(scene)[0] == pytest.approx(188, abs=3)


def test_the_sky_behind_follows_the_exposure() -> None:
    scene = rastrum.Scene(sky=rastrum.Sky(np.full((4, 8, 3), 0.27)))
    assert middle_color(scene)[0] == pytest.approx(132, abs=1)
    scene.exposure = 2
    assert middle_color(scene)[0] == pytest.approx(188, abs=1)


@pytest.mark.parametrize("effect", [{"shadows": True}, {"outlines": True, "supersample": 2}, {"shading": "mirror"}])
def test_only_surfaces_have_ids_when_normals_are_drawn_too(effect: dict[str, Any]) -> None:
    scene = scene_of(square(), sky=rastrum.Sky(np.ones((4, 8, 3))), **effect)
    ids, _ = rastrum.render(scene, CAMERA, ("ids", "normals"))
    assert (ids >= 0).sum() == 16 * 16


def test_an_empty_scene_is_its_background() -> None:
    scene = scene_of(rastrum.Mesh([], []), background=(0, 0, 1, 0.0), shadows=True)
    color, depth = rastrum.render(scene)
    assert scene.bounds() is None
    assert not depth.any()
    assert not color[..., 3].any()


def test_a_scene_recovers_from_a_wrong_pose() -> None:
    scene = scene_of(square())
    pose = np.eye(4)
    pose[3, 2] = 1
    scene.objects[0].pose = pose
    with pytest.raises(rastrum.Error, match="object 0: .* transposed"):
        rastrum.render(scene, CAMERA)
    scene.objects[0].pose = pose.T
    assert rastrum.render(scene, CAMERA).depth[MIDDLE] == pytest.approx(4)


def test_cameras_of_each_convention_agree() -> None:
    fov = math.degrees(2 * math.atan(16 / 40))
    aimed = rastrum.Camera.look_at((0, 0, 5), size=(40, 32), fov=fov)
    assert aimed.K.ravel() == pytest.approx([40, 0, 19.5, 0, 40, 15.5, 0, 0, 1])
    assert aimed.world_to_camera == pytest.approx(CAMERA.world_to_camera)
    projection = np.array([[2, 0, 0, 0], [0, 2.5, 0, 0], [0, 0, -11 / 9, -20 / 9], [0, 0, -1, 0]])
    for other in (
        rastrum.Camera.from_pose((0, 0, 5), (40, 32), fov=fov),
        rastrum.Camera.from_opengl((0, 0, -5), projection, (40, 32)),
    ):
        assert other.K.ravel() == pytest.approx(aimed.K.ravel())
        assert other.pose == pytest.approx(aimed.pose)
