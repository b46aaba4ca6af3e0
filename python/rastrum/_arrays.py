"""From whatever the caller has to the arrays that the library takes. An error names the argument."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._native import Error

Array = NDArray[Any]
Shape = tuple["int | None", ...]  # None stands for any length.


def checked(name: str, value: ArrayLike, *shapes: Shape) -> Array:
    """An array of numbers that has one of the shapes."""
    try:
        array = np.asarray(value)
    except ValueError as fault:
        raise Error(f"{name} is not an array: {fault}") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    if array.shape in shapes:
        return array
    for shape in shapes:
        if len(shape) == array.ndim and all(side in (None, given) for side, given in zip(shape, array.shape)):
            return array
        if array.shape == (0,) and len(shape) == 2 and shape[0] is None:
            return array.reshape(0, shape[1] or 0)
    wanted = " or ".join(str(shape).replace("None", "N") for shape in shapes)
    raise Error(f"{name} has the shape {array.shape}, but must be {wanted}")


def frozen(array: Array, dtype: DTypeLike) -> Array:
    """A contiguous copy that cannot be changed."""
    copy = np.array(array, dtype=dtype, order="C")
    copy.flags.writeable = False
    return copy


def indices(name: str, value: ArrayLike, *shapes: Shape) -> Array:
    array = checked(name, value, *shapes)
    if array.dtype.kind == "f" and not (np.isfinite(array) & (array == np.floor(array))).all():
        raise Error(f"{name} must hold whole numbers")
    return frozen(array, np.int64)


def numbers(name: str, value: ArrayLike, *shapes: Shape) -> list[Any]:
    """A vector, or the rows of a matrix."""
    array = checked(name, value, *shapes)
    if not np.isfinite(array).all():
        raise Error(f"{name} has a number that is not finite")
    return list(array.astype(float).tolist())


def direction(name: str, value: ArrayLike) -> list[Any]:
    vector = np.array(numbers(name, value, (3,)))
    if not vector.any():
        raise Error(f"{name} must not be zero")
    return list((vector / np.linalg.norm(vector)).tolist())


def matrix(name: str, value: ArrayLike) -> Array:
    """A 4x4 matrix from one, from its first three rows, or from a translation."""
    array = checked(name, value, (4, 4), (3, 4), (3,))
    whole = np.eye(4)
    if array.ndim == 1:
        whole[:3, 3] = array
    else:
        whole[: len(array)] = array
    return whole


def size(value: ArrayLike) -> list[int]:
    sides = indices("size", value, (2,))
    if not ((sides >= 1) & (sides <= 16384)).all():
        raise Error(f"size is {sides[0]}x{sides[1]}, but each side must be from 1 to 16384")
    return list(sides.tolist())


def rgba(name: str, array: Array) -> Array:
    """Colours from 0 to 1, with alpha. Whole numbers count to 255 or 65535, unless they are a list of 0 and 1."""
    white = 1
    if array.dtype.kind == "u" and array.itemsize <= 2:
        white = np.iinfo(array.dtype).max
    elif array.dtype.kind in "iu" and array.max(initial=0) > 1:
        white = 255
    colors = np.ones((*array.shape[:-1], 4), np.float32)
    colors[..., : array.shape[-1]] = array / white
    if not (colors.min(initial=0) >= 0 and colors.max(initial=0) <= 1.001):
        raise Error(f"{name} must be from 0 to {white}, but runs from {array.min()} to {array.max()}")
    return colors


def color(name: str, value: ArrayLike) -> list[Any]:
    return list(rgba(name, checked(name, value, (3,), (4,))).tolist())


def texture(name: str, value: Any) -> Array:
    """Four bytes a texel, from an array or a PIL image."""
    if hasattr(value, "convert"):  # PIL would clip 16 bits of grey, and not scale them.
        value = np.asarray(value, np.uint16) if value.mode.startswith("I") else value.convert("RGBA")
    array = checked(name, value, (None, None, 3), (None, None, 4), (None, None))
    if array.ndim == 2:
        array = np.stack([array] * 3, axis=-1)
    if array.dtype != np.uint8:
        array = np.rint(rgba(name, array) * 255)
    if array.shape[2] == 3:
        array = np.dstack([array, np.full(array.shape[:2], 255, array.dtype)])
    return frozen(array, np.uint8)
