"""The Study menu's tools, which the start screen has too, and the windows of their files."""

from catdesk.ui import judging, report, trial
from catdesk.ui.window_parts import Tools

OPENERS = (trial.window_for, judging.window_for)
STUDY_SUFFIXES = (".cattrial", ".cattask", ".judgements", ".rating")
"""Of the files that the openers take."""


def install_tools(tools: Tools) -> None:
    for feature in (trial, report, judging):
        feature.install_tools(tools)
