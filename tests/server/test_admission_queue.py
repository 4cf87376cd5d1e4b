import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from engine.core import limits
from engine.learning.em import finish
from server import admission_queue
from server.admission_queue import AdmissionQueue


def most_at_once(queue, count, hold):
    inside, seen = [], []

    def visit(number):
        with queue.admitted():
            inside.append(number)
            seen.append(len(inside))
            hold()
            inside.remove(number)

    with ThreadPoolExecutor(count) as pool:
        list(pool.map(visit, range(count)))
    assert len(seen) == count
    return max(seen)


def test_just_so_many_run_at_once():
    pair = threading.Barrier(2, timeout=20)  # breaks unless two are inside together

    def hold():
        pair.wait()
        time.sleep(0.05)  # time for a third to come in, if it could

    assert most_at_once(AdmissionQueue(2, 6, slow_seconds=60), 8, hold) == 2


def test_slow_runs_let_others_pass_up_to_a_ceiling():
    all_three = threading.Barrier(3, timeout=20)  # breaks unless three are inside together

    def hold():
        all_three.wait()
        time.sleep(0.4)  # those who wait look again, and find all three slow

    assert most_at_once(AdmissionQueue(1, 3, slow_seconds=0.01), 6, hold) == 3


def test_a_run_that_ends_while_it_waits_gives_up_its_place():
    @contextmanager
    def ending():
        raise KeyboardInterrupt
        yield

    queue = AdmissionQueue(1, 1)
    with ThreadPoolExecutor(1) as other:
        other.submit(queue.enter).result()
        with pytest.raises(KeyboardInterrupt):
            queue.enter(ending)
        other.submit(queue.leave).result()
        other.submit(queue.enter, ending).result()


def test_long_work_alternates_and_gives_up_the_place_of_its_page(monkeypatch):
    monkeypatch.setattr(limits, "IS_CLASSROOM", True)
    monkeypatch.setattr(admission_queue, "_STRETCH_SECONDS", 0.002)
    order, everyone = [], threading.Barrier(4, timeout=20)

    def work(name):
        for _ in range(30):
            order.append((name, admission_queue._PAGES.is_inside()))
            time.sleep(0.002)
            yield
        return name

    def page(name):
        with admission_queue.admit_page():
            steps = admission_queue.in_stretches(work(name))
            next(steps)
            everyone.wait()
            return finish(steps)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(page, "abcd")) == list("abcd")
    assert set(order[4:60]) == set(order) == {(name, False) for name in "abcd"}


def test_alone_every_step_is_reported():
    with admission_queue.admit_page():
        assert list(admission_queue.in_stretches(step for step in range(5))) == [0, 1, 2, 3, 4]
