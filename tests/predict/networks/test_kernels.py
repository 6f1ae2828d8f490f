import pytest
import torch

from catdesk.errors import CatdeskError
from catdesk.predict.networks import kernels
from tests.models import small_engine


@pytest.fixture
def candidates(monkeypatch, tmp_path):
    """Kernels that are instant but wrong, unavailable, and exact."""
    made = []

    def missing(weights):
        raise RuntimeError("not on this CPU")

    def exact(weights):
        made.append(weights)
        return lambda rows: rows @ weights.t()

    table = {"wrong": lambda w: lambda rows: torch.zeros(1), "missing": missing, "exact": exact}
    monkeypatch.setattr(kernels, "KERNELS", table)
    monkeypatch.setenv("CATDESK_MODELS", str(tmp_path))
    monkeypatch.delenv("CATDESK_KERNEL", raising=False)
    return made


def test_only_an_accurate_kernel_wins_and_it_is_timed_once(candidates):
    assert kernels.fastest_kernel() == "exact"
    candidates.clear()
    assert kernels.fastest_kernel() == "exact"
    assert not candidates


@pytest.mark.parametrize("count", [1, 2, 5, 64])
def test_the_8_bit_kernel_for_windows_is_accurate_for_any_rows(count):
    generator = torch.Generator().manual_seed(count)
    weights = torch.randn(96, 64, generator=generator)
    # Rows of very different size, whose values are not side by side in memory.
    rows = (torch.randn(64, count, generator=generator) * torch.logspace(-3, 3, count)).t()
    exact, linear = rows @ weights.t(), kernels.int8_onednn(weights)
    assert ((linear(rows) - exact).norm(dim=1) < 0.025 * exact.norm(dim=1)).all()
    assert not linear(torch.zeros(count, 64)).any()


def test_an_unknown_kernel_is_refused(monkeypatch):
    monkeypatch.setenv("CATDESK_KERNEL", "fast")
    with pytest.raises(CatdeskError, match="float32"):
        kernels.fastest_kernel()


def test_the_head_of_beam_search_gives_nearly_the_same_probabilities():
    engine = small_engine()
    source = engine.source("The police said on Monday that two men had left the city.")
    target = engine.target_tokens(source, "Laut Polizei haben zwei Männer die Stadt verlassen.")
    fed = torch.tensor([[engine.vocabulary.start, *target]])
    rows = engine.network.decode_whole(engine.network.encode([source.tokens]), fed).output
    rough, exact = (engine.logits(rows, rough=flag).softmax(1) for flag in (True, False))
    assert (rough - exact).abs().max() < 0.06
