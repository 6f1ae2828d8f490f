"""A model's configuration and weights, as a family's module reads them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor
from torch.nn import functional

from catdesk.predict.models.families import Config
from catdesk.predict.networks.kernels import Kernel, Linear, float16_weights, rough_head

ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "relu": torch.relu_,
    "gelu": functional.gelu,
    "gelu_new": partial(functional.gelu, approximate="tanh"),
    "silu": functional.silu,
    "swish": functional.silu,
}


class Checkpoint:
    """A file of weights, from which layers are made for one kernel."""

    def __init__(self, weights: Path, config: Config, kernel: Kernel) -> None:
        self.config = config
        self._kernel = kernel
        self._tensors: dict[str, Tensor] = (
            safetensors.torch.load_file(weights)
            if weights.suffix == ".safetensors"
            else torch.load(weights, map_location="cpu", weights_only=True)
        )

    def __contains__(self, name: str) -> bool:
        return name in self._tensors

    def tensor(self, *names: str) -> Tensor:
        """The first of `names` that exists, as a float32 copy that does not keep the file open."""
        name = next((name for name in names if name in self), names[0])
        return self._tensors[name].to(torch.float32, copy=True)

    def linear(self, *names: str) -> Linear:
        """The named linear layers as one, their outputs side by side."""
        weights = torch.cat([self._tensors[f"{name}.weight"] for name in names]).float()
        if f"{names[0]}.bias" not in self:
            return self.linear_of(weights)
        return self.linear_of(weights, torch.cat([self.tensor(f"{name}.bias") for name in names]))

    def linear_of(self, weights: Tensor, bias: Tensor | None = None) -> Linear:
        return _with_bias(self._kernel(weights), bias)

    def batch_head(self, weights: Tensor, bias: Tensor | None = None) -> Linear | None:
        """An output layer that is faster on many rows than the kernel's, if there is one."""
        return _with_bias(rough_head(weights), bias) if self._kernel is float16_weights else None


def _with_bias(multiply: Linear, bias: Tensor | None) -> Linear:
    return multiply if bias is None else lambda rows: multiply(rows).add_(bias)
