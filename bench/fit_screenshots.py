"""Fit the screenshot reader's two networks on pictures drawn here, and store them in the package.

    python bench/fit_screenshots.py cells FONT_FOLDER...
    python bench/fit_screenshots.py characters FONT_FOLDER...

It needs PyTorch: pip install -e '.[fit]'. docs/screenshots.md names the fonts of the stored networks.
"""

import argparse
import random
import re
from pathlib import Path

import numpy as np
import torch
from drawn.samples import cell_samples, character_samples
from torch import nn

from cspmine.formats.screenshots import networks

BATCH = 128
NOT_UPRIGHT_TEXT = re.compile("italic|oblique|ita|math|symbol|D050|Z003|hairline|thin", re.IGNORECASE)
# The maker of samples, the channels of each layer, the kinds, the skins or fonts drawn, and the passes over them.
RECIPES = {
    "cells": (cell_samples, (3, 24, 48, 64), len(networks.CELL_KINDS), 12_000, 8),
    "characters": (character_samples, (1, 12, 24, 32), len(networks.CHARACTERS), 3_000, 6),
}


def network(channels, kinds):
    layers = []
    for before, after, size in zip(channels[:-1], channels[1:], (4, 3, 3), strict=True):
        layers += [nn.Conv2d(before, after, size, 2, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU()]
    hidden = 2 * channels[-1]
    return nn.Sequential(
        *layers, nn.Flatten(), nn.Linear(9 * channels[-1], hidden), nn.ReLU(), nn.Linear(hidden, kinds)
    )


def as_input(squares):
    values = squares.astype(np.float32)
    return torch.from_numpy(networks.levelled(values) if values.shape[-1] == 3 else values / 255).half()


def recoloured(batch):
    """Swap the channels of a third of the cells and invert some, so that shape counts for more than colour."""
    if batch.shape[-1] == 3:
        batch[: BATCH // 3] = batch[: BATCH // 3][..., torch.randperm(3)]
        batch[: BATCH // 6] *= -1
    return batch


def fit(model, inputs, labels, passes):
    steps = len(labels) // BATCH
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 6e-3, total_steps=passes * steps, pct_start=0.15)
    for number in range(passes):
        wrong = 0
        for chosen in torch.randperm(len(labels))[: steps * BATCH].view(steps, BATCH):
            scores = model(recoloured(inputs[chosen].float()).permute(0, 3, 1, 2))
            optimizer.zero_grad()
            nn.functional.cross_entropy(scores, labels[chosen], label_smoothing=0.002).backward()
            optimizer.step()
            schedule.step()
            wrong += int((scores.argmax(1) != labels[chosen]).sum())
        print(f"pass {number + 1}: {wrong / (steps * BATCH):.2%} wrong", flush=True)


def stored_arrays(model):
    """Weights and biases by turns, with the channels last and each normalisation folded into its convolution."""
    *convolutions, _, hidden, _, last = model.eval()
    for convolution, norm in zip(convolutions[::3], convolutions[1::3], strict=True):
        fused = nn.utils.fuse_conv_bn_eval(convolution, norm)
        yield from (fused.weight.permute(2, 3, 1, 0), fused.bias)
    yield from (hidden.weight.unflatten(1, (-1, 3, 3)).permute(2, 3, 1, 0).flatten(0, 2), hidden.bias)
    yield from (last.weight.T, last.bias)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("name", choices=RECIPES)
    parser.add_argument("folders", nargs="+", type=Path)
    arguments = parser.parse_args()
    found = sorted(path for folder in arguments.folders for path in folder.rglob("*.[ot]tf"))
    fonts = [None, *(str(path) for path in found if not NOT_UPRIGHT_TEXT.search(path.name))]
    samples, channels, kinds, rounds, passes = RECIPES[arguments.name]
    chance = random.Random(1)
    torch.manual_seed(1)
    inputs, labels = [], []
    for _ in range(rounds):
        squares, indexes = zip(*samples(chance, fonts), strict=True)
        inputs.append(as_input(np.stack(squares)))
        labels += indexes
    print(f"drew {len(labels)} samples in {len(fonts)} fonts", flush=True)
    model = network(channels, kinds).to(memory_format=torch.channels_last)
    fit(model, torch.cat(inputs), torch.tensor(labels), passes)
    arrays = [array.detach().numpy().astype(np.float16) for array in stored_arrays(model)]
    np.savez_compressed(Path(networks.__file__).with_name(f"{arguments.name}.npz"), *arrays)


if __name__ == "__main__":
    main()
