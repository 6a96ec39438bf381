from unittest.mock import Mock

import pytest
import torch

from stancetree import InputError
from stancetree.runtime.devices import torch_device


def test_a_gpu_that_is_found_but_cannot_compute_is_not_used(monkeypatch, caplog):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", Mock(side_effect=RuntimeError("no kernel image\nAdvice")))
    assert (torch_device("cpu"), caplog.text) == ("cpu", "")
    assert torch_device(None) == "cpu"
    assert "(no kernel image), so the CPU is used" in caplog.text
    with pytest.raises(InputError, match=r"no kernel image.*--device cpu"):
        torch_device("cuda")
