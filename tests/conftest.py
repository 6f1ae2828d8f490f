"""Fixtures for every test. No test touches the user's own settings or needs a display."""

import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from catdesk.cli.main import catdesk
from catdesk.folders import models_folder
from catdesk.ui.application import prepare
from tests.shared import shared_data

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if fonts := os.environ.get("WINDIR"):  # There, that platform finds no fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(fonts, "Fonts")))
# Tests run in several processes, which have a core each.
os.environ["OMP_NUM_THREADS"] = "1"
# Models are downloaded once, into the real models folder, and shared by all tests.
os.environ["CATDESK_MODELS"] = str(models_folder())

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    os.environ["CATDESK_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session", autouse=True)
def application(qapp, session_home):
    """Writing a PDF first would leave the process with an application that has no widgets."""
    prepare(qapp)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch) -> Path:
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CATDESK_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared() -> Path:
    return shared_data()


@pytest.fixture
def run():
    """Run a catdesk command in this process, and check its exit code."""

    def run(*arguments, code=0, input=None):
        result = CliRunner().invoke(
            catdesk, [str(argument) for argument in arguments], input, catch_exceptions=False
        )
        assert result.exit_code == code, result.output
        return result

    return run


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if os.environ.get("CI") and report.skipped:  # CI has the shared data and every program.
        report.outcome = "failed"
    return report
