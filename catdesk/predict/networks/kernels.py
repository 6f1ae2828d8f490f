"""Ways to multiply by a weight matrix. Which is fastest depends on the CPU, so they are timed."""

import json
import os
import platform
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from statistics import median
from timeit import timeit

import torch
from torch import Tensor

from catdesk.errors import CatdeskError
from catdesk.files import write_file
from catdesk.folders import models_folder

Linear = Callable[[Tensor], Tensor]
"""From float32 [rows, inputs] to a new float32 [rows, outputs]."""
Kernel = Callable[[Tensor], Linear]
"""Takes float32 weights [outputs, inputs], and keeps no reference to them."""

# The rows of a pass, and roughly how many such passes a keystroke takes.
_WORKLOAD = {1: 3.0, 4: 3.0, 16: 2.0, 64: 0.2}
# Rounding to 8 bits errs by about 1%. Overflow, as in int8 on a CPU without VNNI, errs far more.
_TOLERANCE = 0.025


def float32(weights: Tensor) -> Linear:
    transposed = weights.t().clone(memory_format=torch.contiguous_format)
    return lambda rows: torch.mm(rows, transposed)


def float16_weights(weights: Tensor) -> Linear:
    packed = torch.ops.quantized.linear_prepack_fp16(weights, None)
    multiply = torch.ops.quantized.linear_dynamic_fp16.op
    return lambda rows: multiply(rows, packed)


def int8_weights(weights: Tensor) -> Linear:
    # Rounding the scales first keeps their error out of the result.
    scales = _scales(weights).bfloat16()
    rounded = (weights / scales[:, None]).round_().clamp_(-127, 127).to(torch.int8)
    return lambda rows: torch._weight_int8pack_mm(rows.bfloat16(), rounded, scales).float()


def int8(weights: Tensor, steps: int = 127) -> Linear:
    """Weights and inputs in 8 bits, each row with a scale of its own."""
    scales = _scales(weights, steps).double()
    with warnings.catch_warnings(action="ignore"):  # Deprecated, but the only way to pack them.
        rounded = torch.quantize_per_channel(
            weights, scales, torch.zeros(len(scales), dtype=torch.long), 0, torch.qint8
        )
    packed = torch.ops.quantized.linear_prepack(rounded, None)
    multiply = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32.op

    def linear(rows: Tensor) -> Tensor:
        largest = rows.abs().amax(1, keepdim=True).clamp_min_(1e-12)
        product: Tensor = multiply(rows / largest, 1 / 127, 128, packed)
        return product.mul_(largest)

    return linear


def int8_onednn(weights: Tensor) -> Linear:
    """The same sums through oneDNN. `int8` needs FBGEMM, which torch for Windows lacks."""
    scales = _scales(weights)
    rounded = (weights / scales[:, None]).round_().to(torch.int8).t()

    def linear(rows: Tensor) -> Tensor:
        steps = _scales(rows)[:, None]
        # A single row can have any stride, and oneDNN then reads the wrong memory.
        inputs = (rows / steps).round_().to(torch.int8).flatten().view(rows.shape)
        product = torch._int_mm(inputs, rounded)
        return (product * scales).mul_(steps)

    return linear


def rough_head(weights: Tensor) -> Linear:
    """Logits in 8 bits, each row shifted by a constant, which a softmax ignores.

    A few columns of an output layer dwarf the rest, so all are brought to one scale first. Weights
    of 7 bits cannot overflow on a CPU without VNNI. It runs wherever `float16_weights` does.
    """
    centred = weights - weights.mean(0)
    spread = centred.square().mean(0).sqrt_().clamp_min_(1e-12)
    multiply = int8(centred.div_(spread), steps=63)
    return lambda rows: multiply(rows * spread)


KERNELS: dict[str, Kernel] = {
    "float32": float32,
    "float16-weights": float16_weights,
    "int8-weights": int8_weights,
    "int8": int8 if "fbgemm" in torch.backends.quantized.supported_engines else int8_onednn,
}


def fastest_kernel() -> str:
    """The kernel for this CPU: timed once, then remembered. CATDESK_KERNEL overrides it."""
    if chosen := os.environ.get("CATDESK_KERNEL"):
        if chosen not in KERNELS:
            raise CatdeskError(f"CATDESK_KERNEL must be one of {', '.join(KERNELS)}.")
        return chosen
    note = models_folder() / ".kernel.json"
    cpu = (processor_name(), torch.backends.cpu.get_cpu_capability())
    machine = " ".join((*cpu, sys.platform, torch.__version__, *KERNELS))
    with suppress(OSError, ValueError, KeyError, TypeError):
        if (remembered := json.loads(note.read_bytes())[machine]) in KERNELS:
            return str(remembered)
    costs: dict[str, float] = {}
    for name, kernel in KERNELS.items():
        costs[name] = _cost(kernel, min(costs.values(), default=float("inf")))
    winner = min(costs, key=costs.__getitem__)
    with suppress(CatdeskError):
        write_file(note, json.dumps({machine: winner}).encode())
    return winner


def processor_name() -> str:
    """torch has no name for it where the system does not describe its cores."""
    return str(torch.cpu.get_capabilities().get("cpu_name") or platform.machine())


def _cost(kernel: Kernel, to_beat: float) -> float:
    """Seconds for the workload; infinite if the kernel does not run here, or is not accurate.
    Timing ends once it has lost, since a kernel can be twenty times slower than float32."""
    generator = torch.Generator().manual_seed(0)
    weights = torch.rand(2048, 512, generator=generator) - 0.5
    rows = torch.rand(max(_WORKLOAD), 512, generator=generator) - 0.5
    exact = rows @ weights.t()
    try:
        # As large as a small decoder, so that the weights do not stay in the CPU's cache.
        layers = [kernel(weights) for _ in range(32)]
        if not (layers[0](rows) - exact).norm() < _TOLERANCE * exact.norm():
            return float("inf")
    except (RuntimeError, AttributeError):
        return float("inf")

    def seconds(count: int) -> float:
        """The median of many short calls, most of which no other program interrupts."""
        block = rows[:count]
        return median(timeit(partial(layer, block), number=1) for layer in layers * 2)

    total = 0.0
    for count, share in _WORKLOAD.items():
        total += share * seconds(count)
        if total > to_beat:
            break
    return total


def _scales(weights: Tensor, steps: int = 127) -> Tensor:
    return weights.abs().amax(1).clamp_min(1e-12) / steps
