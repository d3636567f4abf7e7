"""Times the set distance in vectorised SciPy. Reads two sets as JSON, and prints JSON."""
import json
import sys
import timeit

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist


def hausdorff_sum(a, b):
    sets, points, _ = a.shape
    squared = cdist(a.reshape(-1, 3), b.reshape(-1, 3), "sqeuclidean")
    squared = squared.reshape(sets, points, sets, points)
    table = np.maximum(squared.min(3).max(1), squared.min(1).max(2))
    return table[linear_sum_assignment(table)].sum()


def with_flip(a, b):
    return min(hausdorff_sum(a, b), hausdorff_sum(a, b * [1, -1, 1]))


a, b = np.array(json.load(sys.stdin))
seconds = min(timeit.repeat(lambda: with_flip(a, b), number=100, repeat=7)) / 100
print(json.dumps({"seconds": seconds, "total": with_flip(a, b)}))
