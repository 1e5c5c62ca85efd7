import pytest

from leiju.base.messages import LeijuError
from leiju.base.threads import parallel_map, side_by_side, thread_count


@pytest.fixture(params=["1", "2"], autouse=True)
def threads(request, monkeypatch):
    monkeypatch.setenv("LEIJU_THREADS", request.param)


def test_jobs_side_by_side_may_use_the_pool_and_be_used_from_it():
    def both(n):
        return side_by_side(lambda: parallel_map(abs, range(-n, 0)), lambda: parallel_map(str, range(n)))

    assert both(2) == ([2, 1], ["0", "1"])
    assert parallel_map(both, [2] * 8) == [both(2)] * 8


@pytest.mark.parametrize("jobs", [(int, lambda: 1 / 0), (lambda: 1 / 0, int)])
def test_an_error_in_either_job_is_raised(jobs):
    with pytest.raises(ZeroDivisionError):
        side_by_side(*jobs)


def test_a_number_of_threads_that_is_no_number_is_named(monkeypatch):
    monkeypatch.setenv("LEIJU_THREADS", "two")
    with pytest.raises(LeijuError, match="two"):
        thread_count()
