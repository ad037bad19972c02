"""`make hub-trial`: twenty students log in, run lesson 06 and move its slider."""

import secrets
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import psutil

from tests.course.catalogue import NOTEBOOKS
from tools.hub import machine
from tools.hub.student import Student

STUDENTS = 20
MOVES = 30
KERNEL_LIMIT_MB = 300
LESSON = "06_ridge_regression.ipynb"


def run_at_once(label, action, students):
    start = time.perf_counter()
    with ThreadPoolExecutor(len(students)) as pool:
        results = list(pool.map(action, students))
    print(f"{label}: {time.perf_counter() - start:.1f} s", flush=True)
    return results


def kernel_of(student):
    return psutil.Process(int(student.printed("import os; print(os.getpid())")))


def kernel_megabytes(student):
    size = kernel_of(student).memory_info().rss / 1e6
    assert size < KERNEL_LIMIT_MB, f"a kernel holds {size:.0f} MB"
    return size


def check_logins(address, passwords, first):
    assert not Student(address, first.name, "wrong").log_in()
    assert not Student(address, first.name, "").log_in()
    assert not Student(address, "unenrolled", passwords["unenrolled"]).log_in()
    anonymous = Student(address, first.name, "").browser
    assert anonymous.get(f"{first.server}/api/contents", timeout=60).status_code == 403
    print("refused: a wrong or empty password, an account outside the group, no login")


def check_isolation(first, second):
    assert first.printed("import getpass; print(getpass.getuser())") == first.name
    readable = "import os; print(os.access('/home/{}/regcore-lessons', os.R_OK))"
    assert first.printed(readable.format(first.name)) == "True"
    assert first.printed(readable.format(second.name)) == "False"
    assert first.browser.get(f"{second.server}/lab", timeout=60).status_code in (403, 404)
    transport = "import ipykernel; print(ipykernel.get_connection_info(unpack=True)['transport'])"
    assert first.printed(transport) == "ipc"
    print("kept apart: accounts, files, servers and kernel sockets")


def report_latency(students):
    def drag(student):
        return [student.move_slider() for _ in range(MOVES)]

    drags = run_at_once(f"{len(students)} dragging at once, {MOVES} moves each", drag, students)
    moves = list(chain.from_iterable(drags))
    times = [1000 * seconds for seconds, _ in moves]
    size = statistics.median(size for _, size in moves)
    slow = statistics.quantiles(times, n=10)[-1]
    print(f"  slider to frame: median {statistics.median(times):.0f} ms, 90% {slow:.0f} ms")
    print(f"  sent for a frame: {size / 1000:.0f} kB")


def report_memory(students, hub):
    def megabytes(processes):
        return sum(process.memory_full_info().pss for process in processes) / 1e6

    root = psutil.Process(hub.pid)
    all_processes = [root, *root.children(recursive=True)]
    student_processes = [process for process in all_processes if process.uids().real != 0]
    per_kernel = megabytes(map(kernel_of, students)) / len(students)
    of_students = megabytes(student_processes)
    per_student = of_students / len(students)
    print(f"a student (PSS): {per_student:.0f} MB, with a {per_kernel:.0f} MB kernel")
    print(f"hub and proxy (PSS): {megabytes(all_processes) - of_students:.0f} MB")
    print(f"largest kernel (RSS): {max(map(kernel_megabytes, students)):.0f} MB")


def main():
    names = [f"student{number:02}" for number in range(STUDENTS)]
    names[0] = names[0].ljust(32, "x")  # the longest that Linux allows
    passwords = {name: secrets.token_hex(12) for name in (*names, "unenrolled")}
    with machine.hub(passwords, enrolled=names) as (address, hub):
        students = [Student(address, name, passwords[name]) for name in names]
        assert all(run_at_once("all log in", Student.log_in, students))
        run_at_once("all start their servers", Student.start_server, students)
        run_at_once("all run lesson 06", lambda student: student.run(LESSON), students)
        check_logins(address, passwords, students[0])
        check_isolation(*students[:2])
        for count in (1, 5, STUDENTS):
            report_latency(students[:count])
        report_memory(students, hub)
        sizes = {}
        for lesson in NOTEBOOKS:
            students[0].close_lesson()
            students[0].run(lesson.name)
            sizes[lesson.name[:2]] = round(kernel_megabytes(students[0]))
        print("kernel after Run All, by lesson (RSS, MB):", sizes)


if __name__ == "__main__":
    main()
