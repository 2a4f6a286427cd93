"""Numba's compiler, cut down to what rules need. A user's first run waits for it.

A rule is typed once and stays LLVM IR. An entry point links the rules that it reaches, and they are
optimised together.
"""

import copy
import functools
import gc
from typing import Any

from llvmlite import binding
from numba.core import codegen, compiler, typed_passes, types, typing, untyped_passes
from numba.core.compiler_machinery import PassManager
from numba.extending import models, register_model

from simcore.native import waiting

# The others serve closures, `with`, array expressions and the like, which rules do not have.
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


class _Builtin(types.Function):
    """Remembers its signatures. Numba tries dozens of templates at each `+` or `==`."""

    def __init__(self, templates: Any) -> None:
        super().__init__(templates)
        self._signatures: dict[Any, Any] = {}

    def get_call_type(self, context: Any, args: Any, named: Any) -> Any:
        key = (*args, *dict(named).items())
        if key not in self._signatures:
            self._signatures[key] = super().get_call_type(context, args, named)
        return self._signatures[key]


register_model(_Builtin)(models.OpaqueModel)
_builtin = functools.cache(lambda function: _Builtin(function.templates))


class _Typing(typing.Context):
    def _lookup_global(self, value: Any) -> Any:
        found = super()._lookup_global(value)
        return _builtin(found) if type(found) is types.Function else found


@functools.cache
def _typing_like(context: Any) -> _Typing:
    """It shares the declarations of Numba's own, which users' compiled code keeps."""
    twin: _Typing = copy.copy(context)
    twin.__class__, twin.refresh = _Typing, context.refresh
    return twin


def _link_rules(module: Any, libraries: list[Any]) -> list[Any]:
    """Link each rule that `libraries` reach, once. Returns Numba's own libraries among them."""
    left, linked, others = list(libraries), set(), []
    while left:
        library = left.pop()
        if not isinstance(library, _RuleLibrary):
            others.append(library)
        elif library not in linked:
            linked.add(library)
            module.link_in(library._final_module, preserve=True)
            left.extend(library._linking_libraries)
    return others


class _Library(codegen.JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        """Only keep variables in registers. The entry point's optimisation does the rest."""
        passes = binding.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.run(module, self._codegen._pass_builder())


class _RuleLibrary(_Library):
    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """For a plain `njit` caller, such as a user's agent, which expects the callees too."""
        module = self._final_module.clone()
        for library in _link_rules(module, self._linking_libraries):
            module.link_in(library._get_module_for_linking(), preserve=True)
        for function in module.functions:
            if not function.is_declaration and function.linkage.name == "external":
                function.linkage = "linkonce_odr"
        return module


class _EntryLibrary(_Library):
    _linking_libraries: list[Any]

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            for argument in () if function.is_declaration else function.args:
                if argument.name == "arg.out" and argument.type.is_pointer:
                    argument.add_attribute("noalias")  # as `Entry` demands
        super().add_ir_module(module)

    def finalize(self) -> None:
        self._exported = {function.name for function in self.get_defined_functions()}
        self._linking_libraries = _link_rules(self._final_module, self._linking_libraries)
        super().finalize()

    def _optimize_final_module(self) -> None:
        # Once the rules are private, LLVM may inline them and drop their error codes.
        for function in self.get_defined_functions():
            if function.name not in self._exported:
                function.linkage = "internal"
        passes, builder = self._codegen._module_pass_manager(opt=2)
        # A game's loops are short, so unrolling those of unknown length only adds branches.
        binding.set_option("", "-unroll-runtime=false")
        try:
            passes.run(self._final_module, builder)
        finally:
            binding.set_option("", "-unroll-runtime=true")


class _Compiler(compiler.CompilerBase):
    def __init__(self, typing_context: Any, target: Any, *args: Any) -> None:
        ours = _typing_like(typing_context)
        super().__init__(ours, target.subtarget(typing_context=ours), *args)

    def define_pipelines(self) -> Any:
        manager = PassManager("rules")
        for each in _PASSES:
            manager.add_pass(each, each.name())
        manager.finalize()
        return [manager]


class RuleCompiler(_Compiler):
    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _RuleLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        # A rule has no machine code, but Numba wants some unique built-in to file it under.
        state.targetctx = state.targetctx.subtarget(get_executable=lambda *_: object().__sizeof__)
        return super().define_pipelines()

    def compile_extra(self, function: Any) -> Any:
        result = super().compile_extra(function)
        waiting.note_compiled(function)
        return result


class EntryCompiler(_Compiler):
    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _EntryLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return super().define_pipelines()

    def compile_extra(self, function: Any) -> Any:
        collects = gc.isenabled()
        gc.disable()  # it would go through the compiler's many objects again and again
        try:
            return super().compile_extra(function)
        finally:
            if collects:
                gc.enable()


class AnnouncingCompiler(EntryCompiler):
    def compile_extra(self, function: Any) -> Any:
        with waiting.progress_of(function):
            return super().compile_extra(function)
