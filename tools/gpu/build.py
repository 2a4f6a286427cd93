"""From an entry point to a GPU's machine code, by way of the LLVM IR that the CPU's is made from.

No primitive has a twin here: LLVM splits the vectors of any of them into what a thread can do.
"""

import inspect
import os
import re
import shutil
import subprocess
import sysconfig
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from llvmlite import binding, ir

from simcore.native import Entry, rule
from simcore.native.waiting import rules_of

TRIPLE = "nvptx64-nvidia-cuda"
Callees = Mapping[str, Entry]
"""Entry points, by the name of the field that holds the address."""

_POINTER, _WORD, _STATUS = ir.PointerType(), ir.IntType(64), ir.IntType(32)
_CALL_BY_ADDRESS = re.compile(r"call i32 (%[^(\s]+)\((.*)\)")
_LARGE = r"(?!.*, i64 ([12]?\d|3[0-2]), i1 )"  # LLVM does well with up to 32 bytes
_REDIRECTED = {
    rf"call void @llvm\.mem(cpy|move)[\w.]+{_LARGE}(?=\()": "call void @copy",
    rf"call void @llvm\.memset[\w.]+{_LARGE}(?=\()": "call void @fill",
    r"call i64 @llvm\.x86\.bmi\.pdep\.64": "call i64 @deposit",
    r"call i64 @llvm\.x86\.bmi\.pext\.64": "call i64 @extract",
    r"call void @llvm\.prefetch\.p0": "call void @prefetch",
    r"call double @sqrt\b": "call double @llvm.sqrt.f64",
}
_DECLARATIONS = """
declare void @copy(ptr, ptr, i64, i1)
declare void @fill(ptr, i8, i64, i1)
declare i64 @deposit(i64, i64)
declare i64 @extract(i64, i64)
declare void @prefetch(ptr, i32, i32, i32)
"""
_LANE_SIZES = {"i16": 2, "i32": 4, "float": 4, "double": 8}
_INEXACT = re.compile(r"\b(fma|mad)\.\S*f(32|64)|\b(add|sub|mul)\.f(32|64)|\.(approx|full|ftz)\.")


def number_of(entry: Entry) -> int:
    """What stands for its address on a device. It is the same in every process."""
    return zlib.crc32(f"{entry.function.__module__}.{entry.function.__name__}".encode())


def parsed(code: str, machine: Any) -> Any:
    """A module of IR, whatever it was made for, as one for this target."""
    module = binding.parse_assembly(re.sub(r"^target .*", "", code, flags=re.M))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    return module


def _called_by(entry: Entry, callees: Callees) -> list[Entry]:
    """`call(model.step, ...)` reaches the one called `step`."""
    source = "".join(map(inspect.getsource, {entry.function, *rules_of(entry.function)}))
    names = set(re.findall(r"\bcall\(\s*(?:\w+\.)*(\w+),", source))
    return list(dict.fromkeys(callees[name] for name in sorted(names & callees.keys())))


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
    dispatcher, switches = rule(entry.function).dispatcher, ir.Module()
    dispatcher.compile(entry._signature)
    [result] = dispatcher.overloads.values()

    def by_switch(call: re.Match[str]) -> str:
        kinds = re.findall(r"(?:^|, )(ptr|i64) ", call[2])
        if (switch := ".".join(["call", *kinds])) not in switches.globals:
            types = [_WORD if kind == "i64" else _POINTER for kind in kinds]
            _add_switch(switches, switch, types, called)
        return f"call i32 @{switch}(ptr {call[1]}, {call[2]})"

    code = _CALL_BY_ADDRESS.sub(by_switch, str(result.library._get_module_for_linking()))
    module = parsed(_for_a_thread(code) + "\n".join(map(str, switches.functions)), machine)
    module.get_function(result.fndesc.llvm_func_name).name = name
    _hide_all_but(module, name)
    return module


def _machine(arch: str) -> Any:
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    return binding.Target.from_triple(TRIPLE).create_target_machine(arch, opt=2)


def kernel_of(work: Entry, callees: Callees, arch: str) -> str:
    """The optimised IR of a kernel whose threads each call `work(record, thread)`."""
    machine, entries = _machine(arch), [work]
    module = parsed(Path(__file__).with_name("runtime.ll").read_text("utf-8"), machine)
    for entry in entries:
        called = _called_by(entry, callees)
        entries += [each for each in called if each not in entries]
        name = "work" if entry is work else f"entry.{number_of(entry)}"
        module.link_in(_module_of(entry, name, called, machine))
    _hide_all_but(module, "kernel")
    module.verify()
    tuning = binding.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.slp_vectorization = False
    passes = binding.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return str(module)


def assemble(kernel: str, arch: str, cubin: Path) -> str:
    """Write the machine code, and the PTX beside it. Returns what a thread needs, in words."""
    ptx = _machine(arch).emit_assembly(binding.parse_assembly(kernel))
    if found := _INEXACT.search(ptx):
        raise ValueError(f"the PTX has {found[0]}, which need not round as a CPU does")
    cubin.with_suffix(".ptx").write_text(ptx, "utf-8")
    of_the_wheel = Path(sysconfig.get_path("platlib"), "nvidia", "cu13", "bin")
    ptxas = shutil.which("ptxas", path=os.pathsep.join([*os.get_exec_path(), str(of_the_wheel)]))
    if ptxas is None:
        raise FileNotFoundError("ptxas is not on the PATH; pip install nvidia-cuda-nvcc")
    # It warns if it cannot tell the stack's depth. A launch would then get too little room.
    command = [ptxas, f"-arch={arch}", "-v", "-Werror", "-o", cubin, cubin.with_suffix(".ptx")]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise ValueError(done.stderr)
    return re.findall(r"Used (.*)", done.stderr)[0]
