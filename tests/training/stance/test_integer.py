import pytest
import torch
from torch.nn import functional as F

from stancetree.training.stance.integer import IntegerProduct


def relative_error(found, exact):
    return float(((found - exact).norm(dim=1) / exact.norm(dim=1)).max())


@pytest.mark.skipif(not torch.cpu._is_vnni_supported(), reason="it is used only with VNNI")
@pytest.mark.parametrize(("seed", "rows"), [(0, 1), (1, 17), (2, 300)])
def test_products_and_gradients_match_exact_ones_despite_a_huge_channel(seed, rows):
    torch.manual_seed(seed)
    weight, bias, upstream = torch.randn(96, 64), torch.randn(96), torch.randn(rows, 96)
    inputs = torch.randn(rows, 64) * torch.logspace(-2, 2, rows)[:, None]
    inputs[:, 5] *= 50
    inputs.requires_grad_()

    exact, found = F.linear(inputs, weight, bias), IntegerProduct(weight, bias)(inputs)

    assert relative_error(found.detach(), exact.detach()) < 0.02
    gradients = [torch.autograd.grad(outputs, inputs, upstream)[0] for outputs in (found, exact)]
    assert relative_error(*gradients) < 0.02
