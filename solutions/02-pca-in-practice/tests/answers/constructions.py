"""Unit 02: constructed data sets. Each takes a random generator, so that it can be tried on many seeds."""

import numpy as np
import pandas as pd

from answer_parts import turned
from trials import right, wrong


def two_classes(rng, loud=10.0, gap=1.0, spread=0.3, leak=0.0, n=400):
    y = rng.permutation(np.arange(n) % 2)
    return np.column_stack([rng.normal(leak * y, loud), rng.normal(gap * (2 * y - 1), spread)]), y


@right("hidden_signal")
def turned_and_named(rng):
    X, y = two_classes(rng)
    return pd.DataFrame(turned(X, 30) + 100), np.array(["cat", "dog"])[y]


@right("hidden_signal")
def spread_over_tied_directions(rng):
    y = np.arange(1000) < 300
    return np.column_stack([rng.normal(0, 30, 1000), rng.normal(size=(1000, 6)) + 2 * y[:, None]]), y


right(
    "hidden_signal",
    lambda rng: two_classes(rng, spread=0.5, n=1000),
    lambda rng: ([[x, side] for x in range(0, 100, 10) for side in (-1, 1)], [-1, 1] * 10),
)
wrong("hidden_signal", "signal is in PC1", lambda rng: two_classes(rng, loud=0.1))
wrong("hidden_signal", "overlap", lambda rng: two_classes(rng, gap=0), lambda rng: two_classes(rng, spread=1.5))
wrong("hidden_signal", "still tells", lambda rng: two_classes(rng, leak=10, spread=0.02, gap=0.5, n=4000))
wrong("hidden_signal", "two different labels", lambda rng: (two_classes(rng)[0], np.zeros(400)))
wrong("hidden_signal", "Each class", lambda rng: (two_classes(rng)[0], np.arange(400) == 0))
wrong("hidden_signal", "random labels", lambda rng: (rng.normal(size=(30, 40)), np.arange(30) % 2))
wrong("hidden_signal", "one label for each", lambda rng: (two_classes(rng)[0], [0, 1]))


def sensors(rng, rank=2, noise=1.0, shape=(300, 40)):
    signal = rng.normal(size=(shape[0], rank)) @ rng.normal(size=(rank, shape[1]))
    return signal, rng.normal(0, noise, shape)


right(
    "noise_hoard",
    sensors,
    lambda rng: (np.outer(np.sin(np.arange(200)), np.ones(20)) + 7, rng.uniform(-1, 1, (200, 20))),
    lambda rng: [part.astype("float32") for part in sensors(rng, rank=5, noise=2, shape=(400, 80))],
    lambda rng: (np.c_[rng.normal(0, 4, 500), np.zeros((500, 9))], np.c_[np.zeros(500), rng.normal(size=(500, 9))]),
)
wrong("noise_hoard", "too little noise", lambda rng: sensors(rng, noise=0.05))
wrong("noise_hoard", "drowned", lambda rng: sensors(rng, noise=50))
wrong("noise_hoard", "too high a rank", lambda rng: sensors(rng, rank=40), lambda rng: sensors(rng)[::-1])
wrong("noise_hoard", "copies or cancels", lambda rng: (lambda s, n: (s / 1e6, s + n))(*sensors(rng)))
wrong("noise_hoard", "same", lambda rng: (np.zeros((300, 40)), sensors(rng)[1]))
