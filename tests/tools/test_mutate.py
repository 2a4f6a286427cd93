import ast

import pytest

from tools.mutate import ROOT, mutated, mutations


def test_every_mutation_still_applies_to_the_source_and_leaves_it_valid_python():
    for mutation in mutations():
        source = (ROOT / mutation.file).read_text("utf-8")
        assert ast.dump(ast.parse(mutated(source, mutation))) != ast.dump(ast.parse(source))
        assert any((ROOT / "tests" / f"{mutation.game}sim").rglob(f"test_{mutation.topic}.py"))


def test_a_mutation_whose_text_is_gone_is_an_error():
    with pytest.raises(ValueError, match="just once"):
        mutated("", mutations()[0])
