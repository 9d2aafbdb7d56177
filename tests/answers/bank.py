from collections import defaultdict

import numpy as np

RIGHT = defaultdict(list)
WRONG = defaultdict(list)


def right(exercise_id, *answers):
    """Adds the answers given, or serves as a decorator."""
    RIGHT[exercise_id] += answers
    return lambda answer: RIGHT[exercise_id].append(answer) or answer


def wrong(exercise_id, mistake, *answers):
    WRONG[exercise_id] += [(mistake, answer) for answer in answers]
    return lambda answer: WRONG[exercise_id].append((mistake, answer)) or answer


def remarked(exercise_id, words, *answers):
    right(exercise_id, *answers)


def centred(X):
    return X - X.mean(0)


def safe(deviation):
    return np.where(deviation == 0, 1, deviation)


def sorted_eig(C):
    values, vectors = np.linalg.eig(C)
    order = np.argsort(values)[::-1]
    return values[order].astype(complex), vectors[:, order].T.astype(complex)


def power_iteration(C, k):
    rest, values, axes = np.array(C, float), [], []
    for _ in range(k):
        v = np.linalg.matrix_power(rest / np.abs(rest).max(), 128) @ np.sin(np.arange(1, len(C) + 1))
        v /= np.linalg.norm(v)
        values.append(v @ rest @ v)
        axes.append(v)
        rest -= values[-1] * np.outer(v, v)
    return np.array(values), np.array(axes)
