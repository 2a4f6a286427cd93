import sys

import pytest

from simcore.inputs.errors import InputError
from simcore.native.gpu import building, driver


@pytest.fixture
def cupy(monkeypatch):
    """The real one if there is a GPU. Else the kernels are assembled, and a stand-in runs them."""
    try:
        real = driver.cupy()
    except InputError:
        real = None
    if real:
        yield real
        return
    from tests.gpu import stand_in

    def assembled(code, capability, assemble=building.assembled):
        assert assemble(code, "90").startswith(b"\x7fELF")
        return code.encode()

    monkeypatch.setattr(building, "assembled", assembled)
    monkeypatch.setitem(sys.modules, "cupy", stand_in)
    yield stand_in
    driver.cupy.cache_clear()
