import subprocess

import pytest
from matplotlib.font_manager import fontManager

from catdesk.study.presentation.charts import as_png, chart
from tests.programs import program


def picture_of(name):
    with chart(1) as (figure, axes):
        axes.set_yticks([0], [name])
    return as_png(figure, 300)


def test_names_in_chinese_are_drawn_as_letters_and_not_as_like_boxes():
    asking = [program("fc-list"), "--format=%{file}\n", "Droid Sans Fallback"]
    files = subprocess.check_output(asking, text=True).splitlines()
    if not files:
        pytest.skip("fonts-droid-fallback is not installed")
    for file in files:  # matplotlib's list may be older than the font.
        fontManager.addfont(file)
    assert picture_of("人工") != picture_of("机器")
