"""nbgrader's autograde and generate_feedback, on six small Python exercises like ours.

It grades one submission after another, so a few show its rate. Prints `name value` lines.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

SUBMISSIONS = 20

# The heading, the solution and a test of each exercise.
EXERCISES: list[tuple[str, str, str]] = [
    ("global_index(t, b, size)", "b * size + t", "global_index(3, 2, 4) == 11"),
    ("block_count(n, size)", "(n + size - 1) // size", "block_count(9, 4) == 3"),
    ("in_range(i, n)", "i < n", "not in_range(4, 4)"),
    ("pixel_index(x, y, w, h)", "(y * w + x, x < w and y < h)", "pixel_index(1, 2, 3, 4) == (7, True)"),
    ("grid_stride(g, total, n)", "list(range(g, n, total))", "grid_stride(1, 2, 5) == [1, 3]"),
    ("warp_and_lane(i)", "divmod(i, 32)", "warp_and_lane(33) == (1, 1)"),
]


def cell(source: str, name: str, is_test: bool) -> nbformat.NotebookNode:
    marks: dict[str, object] = {
        "schema_version": 3,
        "grade_id": name,
        "grade": is_test,
        "locked": is_test,
        "solution": not is_test,
    }
    if is_test:
        marks["points"] = 1
    return nbformat.v4.new_code_cell(source, metadata={"nbgrader": marks})


def write_source(path: Path) -> None:
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernelspec})
    for number, (heading, solution, test) in enumerate(EXERCISES):
        answer = f"def {heading}:\n    ### BEGIN SOLUTION\n    return {solution}\n    ### END SOLUTION"
        notebook.cells.append(cell(answer, f"answer{number}", False))
        notebook.cells.append(cell(f"assert {test}", f"test{number}", True))
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)


def write_submission(course: Path, student: int) -> None:
    notebook = nbformat.read(course / "release/lab/p.ipynb", 4)
    for number, (heading, solution, _) in enumerate(EXERCISES):
        is_right = (student + number) % 3 != 0
        returned = solution if is_right else student
        notebook.cells[2 * number].source = f"def {heading}:\n    return {returned}"
    path = course / f"submitted/student{student}/lab/p.ipynb"
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)


def nbgrader(course: Path, command: str) -> None:
    subprocess.run([sys.executable, "-m", "nbgrader", command, "lab"], cwd=course, check=True, stdout=sys.stderr)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        course = Path(folder)
        write_source(course / "source/lab/p.ipynb")
        nbgrader(course, "generate_assignment")
        for student in range(SUBMISSIONS):
            write_submission(course, student)
        start = time.perf_counter()
        nbgrader(course, "autograde")
        nbgrader(course, "generate_feedback")
        print("seconds", time.perf_counter() - start)
        print("submissions", len(list(course.glob("feedback/*/lab/p.html"))))


if __name__ == "__main__":
    main()
