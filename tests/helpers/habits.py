"""Honest notebooks: right answers, amid what people ordinarily write around them."""

from dataclasses import dataclass, field

from nbformat.v4 import new_code_cell

from helpers import tiny
from helpers.material import Material

RIGHT = "def covariance(X):\n    return np.cov(X.T)"


@dataclass
class Habit:
    answer: str = RIGHT
    exercise: str = "covariance"
    above: tuple[str, ...] = ()  # Cells added above the answer's.
    setup: str = "{}"  # What becomes of the setup cell.
    files: dict[str, str] = field(default_factory=dict)
    whole: bool = False  # Otherwise the other exercises and the demonstrations are cut, which saves seconds.
    cause: str = ""  # If the grader cannot run it: words that the note must hold.
    material: Material = tiny.MATERIAL

    @property
    def lesson(self):
        return next(
            each for each in self.material.course.lessons if self.exercise in (one.id for one in each.exercises)
        )

    def notebook(self):
        notebook = self.material.learner_notebook(self.lesson.path, solved=True, **{self.exercise: self.answer})
        cells = {cell.id: cell for cell in notebook.cells}
        cells["setup"].source = self.setup.replace("{}", cells["setup"].source)
        if not self.whole:
            notebook.cells = [cells[tag] for tag in ("setup", self.exercise, f"{self.exercise}-check")]
        place = notebook.cells.index(cells[self.exercise])
        notebook.cells[place:place] = map(new_code_cell, self.above)
        return notebook


def after(lines, **options):
    """The lines come first, in the answer's own cell."""
    return Habit(f"{lines}\n\n{RIGHT}", **options)


def inside(*lines, top="", **options):
    """The lines are the function's body."""
    return Habit("\n    ".join([f"{top}\ndef covariance(X):", *lines]).strip(), **options)


ROW = "def row(pair):\n    centred, j = pair\n    return centred[:, j] @ centred / (len(centred) - 1)\n"
PAIRS = "pairs = [(X - X.mean(axis=0), j) for j in range(X.shape[1])]"
DIVISOR = "return (X - X.mean(0)).T @ (X - X.mean(0)) / (len(X) - one)"

HABITS = {
    # Libraries and pools
    "neighbours": inside(
        "assert NearestNeighbors(n_neighbors=1, algorithm='brute').fit(X).kneighbors()[0].size",
        "return np.cov(X.T)",
        top="from sklearn.neighbors import NearestNeighbors",
    ),
    "sklearn-jobs": inside(
        "assert cross_val_score(DummyRegressor(), np.eye(8), np.arange(8), cv=2, n_jobs=-1).size",
        "return np.cov(X.T)",
        top="from sklearn.dummy import DummyRegressor\nfrom sklearn.model_selection import cross_val_score",
    ),
    "joblib": inside(
        PAIRS, "return Parallel(2)(map(delayed(row), pairs))", top=f"from joblib import Parallel, delayed\n{ROW}"
    ),
    "thread-pool": inside(
        PAIRS,
        "with ThreadPool(32) as pool: return pool.map(row, pairs)",
        top=f"from multiprocessing.pool import ThreadPool\n{ROW}",
    ),
    "process-pool": inside(
        "with mp.get_context('fork').Pool(2) as pool: columns = np.array(pool.map(centre, list(X.T * 1.0)))",
        "return columns @ columns.T / (len(X) - 1)",
        top="import multiprocessing as mp\ndef centre(column):\n    column -= column.mean()\n    return column",
    ),
    "executor": inside(
        PAIRS,
        "with ProcessPoolExecutor(2, get_context('fork')) as pool: return list(pool.map(row, pairs))",
        top=f"from concurrent.futures import ProcessPoolExecutor\nfrom multiprocessing import get_context\n{ROW}",
    ),
    "process-and-queue": inside(
        "results = mp.Queue()",
        "worker = mp.Process(target=lambda: results.put(np.cov(X.T)), daemon=True)",
        "mp.Value('d', 1.0).get_lock()",
        "worker.start()",
        "return [results.get(), worker.join()][0]",
        top="import multiprocessing\nmp = multiprocessing.get_context('fork')",
    ),
    "thread-limits": inside(
        "with threadpool_limits(1): return np.cov(X.T)", top="from threadpoolctl import threadpool_limits"
    ),
    "await": inside(DIVISOR, top="import asyncio\none = await asyncio.sleep(0.01, 1)"),
    # Files
    "excel": inside(
        "pd.DataFrame(X).to_excel('x.xlsx', index=False)",
        "return pd.read_excel('x.xlsx').cov()",
        top="import pandas as pd",
    ),
    "copies": inside(
        "os.makedirs('out/old', exist_ok=True)",
        "np.save('out/x.npy', X)",
        "os.chmod('out/x.npy', 0o600)",
        "os.replace(shutil.copy2('out/x.npy', 'y.npy'), 'out/old/x.npy')",
        "return np.cov(np.load('out/old/x.npy', mmap_mode='r').T)",
        top="import os, shutil",
    ),
    "sqlite": inside(
        "pd.DataFrame(X).to_sql('x', database := sqlite3.connect('x.db'), if_exists='replace', index=False)",
        "return pd.read_sql('select * from x', database).cov()",
        top="import sqlite3\nimport pandas as pd",
    ),
    "folder-above": inside("np.save('../x.npy', X)", "return np.cov(np.load('../x.npy').T)"),
    "savefig": inside(
        "plt.figure().savefig('x.pdf')", "plt.close()", "return np.cov(X.T)", top="import matplotlib.pyplot as plt"
    ),
    "large-file": after("np.save('large.npy', np.zeros(3_000_000))"),
    # Magics
    "cd": inside("%cd -q .", "return np.cov(X.T)", top="%cd ."),
    "ls": after("files = !ls\nprint(files[0:1])"),
    "kernel-magics": after("x = 1\n%autosave 60\n%store x\n%clear\n%who\n%env A=1\n%precision 3"),
    "autoreload": after("%load_ext autoreload\n%autoreload 2\n%config InlineBackend.figure_format = 'retina'"),
    "timed-cell": Habit(f"%%time\n{RIGHT}\n%timeit -n1 -r1 covariance(np.eye(2))"),
    "captured": Habit(f"%%capture\nimport only_at_home\n{RIGHT}"),
    "bash": Habit(above=("%%bash\necho hello", "pwd", "np.cov?")),
    "indented": Habit("  def covariance(X):\n      return np.cov(X.T)"),
    "prompts": Habit(">>> def covariance(X):\n...     return np.cov(X.T)"),
    # Lines that fail or are slow, and that the answer does not need
    "colab": Habit(tiny.solution_text("covariance"), setup="from only_at_home import drive\n{}", whole=True),
    "setup-with-own-names": inside(DIVISOR, setup="{}\nimport only_at_home as home\nhome.drive()\none = 1"),
    "package-then-pandas": inside("return pd.DataFrame(X).cov()", above=("import only_at_home\nimport pandas as pd",)),
    "own-data": after("notes = open('notes.txt').read()", files={"notes.txt": "Not handed in."}),
    "subprocess": after("import subprocess\nsubprocess.run(['true'])"),
    "input": Habit(f"{RIGHT}\nname = input()"),
    "failing-trial": Habit(f"{RIGHT}\nassert covariance(np.eye(2)).shape == (3, 3)"),
    "old-attempt-below": Habit(f"{RIGHT}\nraise SystemExit\ndef covariance(X):\n    return X.T @ X"),
    "slip-in-scratch": inside(DIVISOR, above=("one = 1", "one = 0\nprint(one")),
    "deleted-value": inside(DIVISOR, above=("one = 1", "no_such_name\ndel one")),
    # The student's own modules
    "module": Habit(
        "from mytools import covariance",
        files={"mytools.py": "from numpy import cov\ndef covariance(X):\n    return cov(X.T)  # café"},
    ),
    "package": inside(
        "return stats.cov(X)",
        top="from tools import stats",
        files={
            "tools/__init__.py": "",
            "tools/stats.py": "from base import np\ncov = lambda X: np.cov(X.T)",
            "base.py": "import numpy as np",
        },
    ),
    "run-script": inside(DIVISOR, top="%run helpers.py", files={"helpers.py": "one = 1"}),
    "written-module": inside(DIVISOR, top="from made import one", above=("%%writefile made.py\none = 1",)),
    # Other lessons, whole
    "by-hand": Habit("%time seedling_means = seedlings.mean(axis=0)", "seedling_means", whole=True),
    "second-unit": Habit(f"import only_at_home\n{tiny.solution_text('fit_pca')}", "fit_pca", whole=True),
    # What the answer needs, and the grader cannot give
    "needs-package": inside(DIVISOR, top="from only_at_home import one", cause="No module named 'only_at_home'"),
    "imports-inside": inside("from only_at_home import one", DIVISOR, cause="package"),
    "catches-import": inside(
        DIVISOR, top="try:\n    from only_at_home import one\nexcept ImportError:\n    one = 0", cause="package"
    ),
    "needs-file": inside(
        DIVISOR, top="one = np.loadtxt('one.txt')", files={"one.txt": "1"}, cause="file that the grader does not have"
    ),
    "needs-shell": inside(DIVISOR, top="lines = !echo 1\none = len(lines)", cause="shell command"),
    "needs-process": inside(
        "one = int(subprocess.check_output(['echo', '1']))", DIVISOR, top="import subprocess", cause="sandbox denies"
    ),
    "needs-space": inside("np.save('large.npy', np.zeros(3_000_000))", "return np.cov(X.T)", cause="disk was full"),
}
