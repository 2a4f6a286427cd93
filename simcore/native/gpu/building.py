"""From an entry point to a GPU's machine code, by way of the LLVM IR that the CPU's is made from.

No primitive has a twin here: LLVM splits the vectors of any of them into what a thread can do.
"""

import inspect
import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from llvmlite import binding, ir

from simcore.inputs.errors import InputError
from simcore.machine import BIT_INSTRUCTION
from simcore.native.compiling import Entry, rule
from simcore.native.waiting import rules_of

RUNTIME = Path(__file__).with_name("runtime.ll")
Callees = Mapping[str, Sequence[Entry]]
"""Entry points, by the name of the field that holds the address."""

_REGISTERS = 128  # for each thread: 512 then fit a multiprocessor, and 65,536 a large card
_TRIPLE, _OLDEST_CARD = "nvptx64-nvidia-cuda", "sm_75"
_POINTER, _WORD, _STATUS = ir.PointerType(), ir.IntType(64), ir.IntType(32)
_CALL_BY_ADDRESS = re.compile(r"call i32 (%[^(\s]+)\((.*)\)")
_LARGE = r"(?!.*, i64 ([12]?\d|3[0-2]), i1 )"  # LLVM does well with up to 32 bytes
_REDIRECTED = {
    rf"call void @llvm\.mem(cpy|move)[\w.]+{_LARGE}(?=\()": "call void @copy",
    rf"call void @llvm\.memset[\w.]+{_LARGE}(?=\()": "call void @fill",
    f"call i64 @{BIT_INSTRUCTION.format('(pdep|pext)')}": r"call i64 @\1",
    r"call void @llvm\.prefetch\.p0": "call void @prefetch",
    r"call double @sqrt\b": "call double @llvm.sqrt.f64",
    # No kernel orders memory by a counter, and that would empty the GPU's caches.
    r"(= atomicrmw .*) acq_rel": r'\1 syncscope("device") monotonic',
    # A `raise` ends its thread. No caller then tests a status, and a warp parts less often.
    r"store ptr [@%]\S+, ptr %excinfo, .*": "call void @fail()",
}
_DECLARATIONS = """
declare void @copy(ptr, ptr, i64, i1)
declare void @fill(ptr, i8, i64, i1)
declare i64 @pdep(i64, i64)
declare i64 @pext(i64, i64)
declare void @prefetch(ptr, i32, i32, i32)
declare void @fail() noreturn
"""
_LANE_SIZES = {"i16": 2, "i32": 4, "float": 4, "double": 8}
_INEXACT = re.compile(r"\b(fma|mad)\.\S*f(32|64)|\b(add|sub|mul)\.f(32|64)|\.(approx|full|ftz)\.")


def number_of(entry: Entry) -> int:
    """What stands for its address on a GPU. It is the same in every process."""
    return zlib.crc32(f"{entry.function.__module__}.{entry.function.__name__}".encode())


def reached_by(work: Entry, callees: Callees) -> dict[Entry, list[Entry]]:
    """`work` and all that it calls by address, however indirectly, each with what it calls."""
    found, entries = {}, [work]
    for entry in entries:
        found[entry] = _called_by(entry, callees)
        entries += [each for each in found[entry] if each not in entries]
    return found


def _called_by(entry: Entry, callees: Callees) -> list[Entry]:
    """`call(plan.step, ...)` reaches those called `step`."""
    functions: list[Any] = [entry.function, *rules_of(entry.function)]
    source = "".join(map(inspect.getsource, functions))
    names = re.findall(r"\bcall\(\s*(?:\w+\.)*(\w+),", source)
    return sorted({each for name in names for each in callees.get(name, ())}, key=number_of)


def parsed(code: str, machine: Any) -> Any:
    """A module of IR, whatever it was made for, as one for this target."""
    module = binding.parse_assembly(re.sub(r"^target .*", "", code, flags=re.M))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    return module


def _add_switch(module: Any, name: str, kinds: Sequence[Any], entries: Sequence[Entry]) -> None:
    """A call by address as a choice among direct calls. `ptxas` then knows the stack's depth."""
    function = ir.Function(module, ir.FunctionType(_STATUS, [_POINTER, *kinds]), name)
    address, *given = function.args
    builder, unknown = (ir.IRBuilder(function.append_basic_block()) for _ in range(2))
    unknown.ret(_STATUS(1))
    jump = builder.switch(builder.ptrtoint(address, _WORD), unknown.block)
    for entry in entries:
        wanted = [_POINTER] * 2 + [_WORD if kind is int else _POINTER for kind in entry._parameters]
        if len(wanted) == len(given):
            symbol, case = f"entry.{number_of(entry)}", ir.IRBuilder(function.append_basic_block())
            kind = ir.FunctionType(_STATUS, wanted)
            callee = module.globals.get(symbol) or ir.Function(module, kind, symbol)
            jump.add_case(_WORD(number_of(entry)), case.block)
            casts = [case.ptrtoint if each == _WORD else case.inttoptr for each in wanted]
            values = zip(casts, given, wanted, strict=True)
            case.ret(case.call(callee, [v if v.type == k else cast(v, k) for cast, v, k in values]))


def _for_a_thread(code: str) -> str:
    for pattern, replacement in _REDIRECTED.items():
        code = re.sub(pattern, replacement, code)
    for lane, size in _LANE_SIZES.items():  # or a vector would be read a byte at a time
        code = re.sub(rf"(load <\d+ x {lane}>, .*, align) 1$", rf"\1 {size}", code, flags=re.M)
    return code + _DECLARATIONS


def _hide_all_but(module: Any, name: str) -> None:
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration:
            value.linkage = "external" if value.name == name else "internal"


def _module_of(entry: Entry, name: str, called: Sequence[Entry], machine: Any) -> Any:
    """An entry point with its rules, not yet optimised."""
    dispatcher, switches = rule(entry.function).dispatcher, {}  # type: ignore[attr-defined]
    dispatcher.compile(entry._signature)
    [result] = dispatcher.overloads.values()

    def by_switch(call: re.Match[str]) -> str:
        kinds = re.findall(r"(?:^|, )(ptr|i64) ", call[2])
        switches[switch := ".".join(["call", *kinds])] = kinds
        return f"call i32 @{switch}(ptr {call[1]}, {call[2]})"

    code = _CALL_BY_ADDRESS.sub(by_switch, str(result.library._get_module_for_linking()))
    added = ir.Module()
    for switch, kinds in switches.items():
        _add_switch(added, switch, [_WORD if kind == "i64" else _POINTER for kind in kinds], called)
    module = parsed(_for_a_thread("\n".join([code, *map(str, added.functions)])), machine)
    module.get_function(result.fndesc.llvm_func_name).name = name
    _hide_all_but(module, name)
    return module


def _machine() -> Any:
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    return binding.Target.from_triple(_TRIPLE).create_target_machine(_OLDEST_CARD, opt=2)


def kernel_code(work: Entry, callees: Callees) -> str:
    """The optimised IR of a kernel whose threads each call `work(record, thread)`."""
    machine = _machine()
    module = parsed(RUNTIME.read_text("utf-8"), machine)
    for entry, called in reached_by(work, callees).items():
        name = "work" if entry is work else f"entry.{number_of(entry)}"
        module.link_in(_module_of(entry, name, called, machine))
    _hide_all_but(module, "kernel")
    module.verify()
    tuning = binding.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.slp_vectorization = False
    passes = binding.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return str(module)


def ptxas() -> str:
    """NVIDIA's assembler: that of the extra `gpu`, or else the system's."""
    of_the_wheel = Path(sysconfig.get_path("platlib"), "nvidia", "cu13", "bin")
    found = shutil.which("ptxas", path=os.pathsep.join([str(of_the_wheel), *os.get_exec_path()]))
    if found is None:
        raise InputError("the device cuda needs the program ptxas: pip install 'tablesim[gpu]'")
    return found


def assembled(code: str, capability: str) -> bytes:
    """A kernel's IR as machine code, for cards of a compute capability such as 90."""
    ptx = _machine().emit_assembly(binding.parse_assembly(code))
    if found := _INEXACT.search(ptx):
        raise ValueError(f"the PTX has {found[0]}, which need not round as a CPU does")
    with tempfile.TemporaryDirectory() as folder:
        source, cubin = Path(folder, "kernel.ptx"), Path(folder, "kernel.cubin")
        source.write_text(ptx, "utf-8")
        # It warns if it cannot tell the stack's depth. A launch would then get too little room.
        flags = [f"-arch=sm_{capability}", f"-maxrregcount={_REGISTERS}", "-Werror"]
        done = subprocess.run(
            [ptxas(), *flags, "-o", cubin, source], capture_output=True, text=True
        )
        if done.returncode:
            problem = done.stderr.partition("\n")[0]
            raise InputError(f"ptxas could not make code for this GPU: {problem}")
        return cubin.read_bytes()
