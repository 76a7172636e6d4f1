"""Fit the network's weights to examples, with PyTorch on the processor."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from ricochet_solver.photo.images import Array
from ricochet_solver.photo.network import CLASSES, COARSE, LAYERS, MARGIN, UNIT, layers, mirrored

from .scenes import KINDS, Example

Weights = dict[str, Any]
_BATCH = 4
_RATE = 0.002
_BOARD = slice(MARGIN, -MARGIN)
_REPORT = 500  # The steps between two lines of progress.
_KINDS_FROM = 7  # The layer that is also taught what each pixel shows, which speeds up learning.


def fit(examples: Sequence[Example], steps: int, rng: np.random.Generator) -> Weights:
    """Return weights that are trained for so many steps."""
    weights = _initial(examples[0], rng)
    kernels = [weights[f"{number}"] for number in range(1, len(LAYERS))]
    others = [it for it in weights.values() if all(it is not kernel for kernel in kernels)]
    # Muon takes only matrices, so it is given views of the kernels.
    matrices = [_as_matrix(it.detach()) for it in kernels]
    optimisers = (
        torch.optim.Muon(matrices, _RATE, 0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, _RATE, (0.9, 0.99), weight_decay=0.01),
    )
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(it, lambda step: min((step + 1) / 100, 1 - step / steps))
        for it in optimisers
    ]
    total = np.zeros(3)
    for step in range(1, steps + 1):
        losses = _losses(weights, *_batch(examples, rng))
        (losses[0] + 0.1 * losses[1] + 0.2 * losses[2]).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 0.5)
        for matrix, kernel in zip(matrices, kernels, strict=True):
            matrix.grad = _as_matrix(kernel.grad)
        for stepper in (*optimisers, *schedules):
            stepper.step()
        for weight in weights.values():
            weight.grad = None
        total += [loss.item() for loss in losses]
        if step % _REPORT == 0:
            print(f"step {step}: losses of classes, cover and kinds", total / _REPORT, flush=True)
            total[:] = 0
    return weights


def save(weights: Weights, path: Path) -> None:
    """Write the reader's weights. Kernels are rounded to bytes, to keep wheels small."""
    stored: dict[str, Any] = {}
    for name, weight in weights.items():
        if weight.ndim == 4 and name != "kinds":
            kernel = weight.detach().permute(2, 3, 1, 0).numpy()
            stored[f"{name} scale"] = scale = np.abs(kernel).max(axis=(0, 1, 2)) / 127
            stored[name] = (kernel / scale).round().astype(np.int8)
            stored[f"{name} bias"] = weights[f"{name} bias"].detach().numpy()
    np.savez_compressed(path, **stored)


def _initial(example: Example, rng: np.random.Generator) -> Weights:
    channels = [example.picture.shape[2], *(layer[2] for layer in LAYERS)]
    shapes = {
        f"{number}": (out, channels[number], size, 1 if stride > 1 else 0.4)
        for number, (size, stride, out) in enumerate(LAYERS)
    }
    shapes["facts"] = channels[2], example.facts.shape[2], 1, 0.3
    shapes["head"] = len(CLASSES) + COARSE**2, channels[-1], 1, 0.05
    shapes["kinds"] = 4 * len(KINDS), channels[_KINDS_FROM + 1], 1, 0.05
    weights = {}
    for name, (out, into, size, gain) in shapes.items():
        kernel = rng.standard_normal((out, size, size, into), np.float32)
        kernel *= gain * (2 / into) ** 0.5 / size
        weights[name] = torch.from_numpy(kernel).permute(0, 3, 1, 2).requires_grad_()
        weights[f"{name} bias"] = torch.zeros(out, requires_grad=True)
    return weights


def _as_matrix(kernel: Any) -> Any:
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)


def _batch(examples: Sequence[Example], rng: np.random.Generator) -> list[Any]:
    """Choose examples, each mirrored some way, and with a little more or less contrast."""
    chosen: list[list[Array]] = []
    for number in rng.integers(len(examples), size=_BATCH):
        way, own = int(rng.integers(8)), examples[number]
        chosen.append([mirrored(it, way, has_lean=it is own.facts) for it in own])
    picture, facts, classes, kinds = (
        torch.from_numpy(np.stack(it)).permute(0, 3, 1, 2) for it in zip(*chosen, strict=True)
    )
    gains = np.exp(rng.normal(0, 0.1, (_BATCH, picture.shape[1], 1, 1))) / UNIT
    picture = picture.bfloat16() * torch.from_numpy(gains).bfloat16()
    return [picture, facts.bfloat16() / UNIT, classes / 100, kinds[:, 0].long()]


def _losses(weights: Weights, picture: Any, facts: Any, classes: Any, kinds: Any) -> list[Any]:
    """Return the cross-entropies of the cells' classes, of what is covered, and of the kinds."""
    outputs = layers(_convolve, functional.relu, weights, picture, facts)
    head, shown = (
        _convolve(outputs[at], weights[name], weights[f"{name} bias"], 1).float()
        for name, at in (("head", -1), ("kinds", _KINDS_FROM))
    )
    covered = functional.pixel_shuffle(head[:, len(CLASSES) :], COARSE)[:, 0]
    return [
        functional.cross_entropy(
            head[:, : len(CLASSES), _BOARD, _BOARD], classes[..., _BOARD, _BOARD]
        ),
        functional.binary_cross_entropy_with_logits(covered, (kinds > 0).float()),
        functional.cross_entropy(functional.pixel_shuffle(shown, 2), kinds),
    ]


def _convolve(image: Any, kernel: Any, bias: Any, stride: int) -> Any:
    padding = (kernel.shape[2] - stride + 1) // 2
    return functional.conv2d(image, kernel.bfloat16(), bias.bfloat16(), stride, padding)
