from __future__ import annotations

import multiprocessing
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from shapes import CAMERA, SQUARE_UVS, bumpy_sheet, scene_of, square, write_gltf

import rastrum

CAMERAS = [rastrum.Camera.look_at((x, 1, 6), size=(24 + x, 20)) for x in range(6)]


def color_of(scene: rastrum.Scene, camera: rastrum.Camera = CAMERA) -> bytes:
    return rastrum.render(scene, camera).color.tobytes()


def test_a_list_of_cameras_gives_each_ones_picture_at_any_thread_count() -> None:
    scene = scene_of(rastrum.Mesh(*bumpy_sheet()))
    for threads in 1, 3, 0:
        rastrum.set_threads(threads)
        for height in 0, 1:
            scene.objects[0].pose = (0, height, 0)
            together = [images.color.tobytes() for images in rastrum.render(scene, CAMERAS)]
            assert together == [color_of(scene, camera) for camera in CAMERAS]
    assert rastrum.render(scene, []) == []


def test_threads_share_a_mesh() -> None:
    mesh = rastrum.Mesh(*bumpy_sheet())
    scenes = [scene_of(mesh, background=(grey / 8,) * 3) for grey in range(8)]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(color_of, scenes)) == [color_of(scene) for scene in scenes]


def test_a_child_renders_though_it_was_forked_while_another_thread_did() -> None:
    scene = scene_of(rastrum.Mesh(*bumpy_sheet()))
    expected, done = color_of(scene), threading.Event()

    def keep_rendering() -> None:
        while not done.is_set():
            rastrum.render(scene, CAMERAS)

    busy = threading.Thread(target=keep_rendering)
    busy.start()
    try:
        with multiprocessing.get_context("fork").Pool(2) as pool:
            done.set()
            assert pool.map_async(color_of, [scene] * 2).get(timeout=120) == [expected] * 2
    finally:
        done.set()
        busy.join()


def test_python_exits_cleanly_while_a_daemon_thread_renders() -> None:
    script = """
import threading, time, rastrum
class SlowToEnd:
    def __del__(self, sleep=time.sleep): sleep(0.1)
def work():
    while True:
        rastrum.render(scene, camera)
        started.set()
scene, camera, started = rastrum.Scene(shading="unlit"), rastrum.Camera.look_at((0, 0, 1)), threading.Event()
time.last = SlowToEnd()
threading.Thread(target=work, daemon=True).start()
started.wait()
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_everything_can_be_pickled_for_a_worker(tmp_path: Path) -> None:
    scene = scene_of(rastrum.load(write_gltf(tmp_path / "a.gltf")), sky=rastrum.Sky(np.full((2, 4, 3), 0.3)))
    scene.objects[0].set_factors(roughness=0.2)
    material = rastrum.Material(base_color_texture=np.eye(4))
    scene.add(square(uvs=SQUARE_UVS, material=material), pose=(0, 1, -1))
    scene.add(rastrum.SpotLight(intensity=9), pose=(0, 0, 3))
    images = rastrum.render(scene, CAMERA)
    twin, camera, kept = pickle.loads(pickle.dumps((scene, CAMERA, images)))
    assert color_of(twin, camera) == kept.color.tobytes() == images.color.tobytes()
