import pytest

from catdesk.predict.networks import threads as tuning


class Machine:
    """A pass takes 10 ms on one thread; on two, 6 ms when quiet and 300 ms when busy."""

    def __init__(self, monkeypatch):
        self.now, self.threads = 0.0, 1
        monkeypatch.setattr(tuning, "use_threads", lambda count: setattr(self, "threads", count))
        self.tuner = tuning.ThreadTuner(2, lambda: self.now)

    def mean_pass(self, passes, *, busy):
        started = self.now
        for _ in range(passes):
            with self.tuner.running(4):
                self.now += 0.01 if self.threads == 1 else 0.3 if busy else 0.006
        return (self.now - started) / passes


def test_it_drops_to_one_thread_while_the_machine_is_busy_and_comes_back(monkeypatch):
    machine = Machine(monkeypatch)
    assert machine.mean_pass(5000, busy=True) < 0.0105
    machine.mean_pass(3000, busy=False)
    assert machine.mean_pass(100, busy=False) == pytest.approx(0.006)
    assert machine.mean_pass(1000, busy=True) < 0.0115
