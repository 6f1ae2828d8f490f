"""Long random work in a real session, checked after every step: python -m benchmarks.session"""

import os
import sys
import tempfile

from hypothesis import HealthCheck, settings
from hypothesis.stateful import invariant, run_state_machine_as_test

from tests.editing.session_machine import SessionMachine

STEPS = 60


class CountingMachine(SessionMachine):
    checked = 0

    @invariant()
    def count(self) -> None:
        CountingMachine.checked += 1


def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["CATDESK_HOME"] = home
        chosen = settings(
            max_examples=runs,
            stateful_step_count=STEPS,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        )
        run_state_machine_as_test(CountingMachine, settings=chosen)
    print(f"{runs} runs, {CountingMachine.checked:,} states checked, no disagreement")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
