"""A launcher that is already Python: it forks for each run, and the fork behaves as a fresh interpreter would.

Usage: python3 warm.py PART...    with the parts of the driver that its runs need, beyond the common ones

It speaks the packets described in process/linux/launcher.rs. The fork takes the request, so this process
never holds anything of a case or a student.
"""

# Running a student's code, and outliving whatever it raises, is this file's job.
# ruff: noqa: BLE001, S102

import sys

FRESH_MODULES = set(sys.modules)

import _imp
import _io
import _socket
import _thread
import _weakref
import atexit
import ctypes
import gc
import marshal
import os
import posix
import resource

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import CodeType, ModuleType, TracebackType
    from typing import Any, TextIO

LONGEST_REQUEST = 128 << 10
SET_PARENT_DEATH_SIGNAL, SIGKILL = 1, 9
SET_CONTROLLING_TERMINAL = 0x540E
LANDLOCK_RESTRICT_SELF = 446
DRIVER = os.path.join(os.path.dirname(__file__), "driver.py")
COMMON_PARTS = ("chance", "clock", "steps")
Module = type(sys)
import_untyped: "Callable[[str], Any]" = __import__
Loader: "Any" = sys.modules["_frozen_importlib_external"].SourceFileLoader
BYTECODE: "dict[bytes, bytes]" = {}

libc = ctypes.PyDLL(None)
prctl, ioctl, syscall, flush_c_streams = libc.prctl, libc.ioctl, libc.syscall, libc.fflush
leave_recursive_call = getattr(libc, "Py_LeaveRecursiveCall", None)


class ReadyRandom:
    """Hands over `random` already imported when a program asks for it, since importing it takes longer than most runs."""

    def __init__(self) -> None:
        self.at_fork: list[dict[str, Callable[[], object]]] = []
        # Its hook would reseed in every fork, wanted or not.
        os.register_at_fork = lambda **hooks: self.at_fork.append(hooks)
        module = import_untyped("random")
        self.module = module
        os.register_at_fork = posix.register_at_fork
        self.modules = {name: module for name, module in sys.modules.items() if name not in FRESH_MODULES}
        self.spec: Any = module.__spec__
        finders: Any = sys.path_importer_cache
        self.finder = finders[os.path.dirname(module.__file__)]
        self.search_path = sys.path[:]
        self.finder.find_spec = self.find_spec

    def find_spec(self, name: str, target: "ModuleType | None" = None) -> "ModuleSpec | None":
        if name == "random":
            del self.finder.find_spec
            if not self.is_shadowed():
                spec: ModuleSpec = type(self.spec)(name, self)
                return spec
        found: ModuleSpec | None = type(self.finder).find_spec(self.finder, name, target)
        return found

    def is_shadowed(self) -> bool:
        added = [folder or "." for folder in sys.path if folder not in self.search_path]
        own = {entry.partition(".")[0] for folder in filter(os.path.isdir, added) for entry in posix.listdir(folder)}
        # Modules that the program has already imported must be the ones that `random` uses.
        return any(name in own or name in sys.modules and name not in ("math", "itertools") for name in self.modules)

    def create_module(self, _spec: "ModuleSpec") -> "Any":
        return self.module

    def exec_module(self, _module: "ModuleType") -> None:
        self.module.__spec__ = self.spec
        for name, module in self.modules.items():
            sys.modules.setdefault(name, module)
        for hooks in self.at_fork:
            posix.register_at_fork(**hooks)
        self.module.seed()


def forget_imports() -> None:
    """Hides what this file imported, so that a program's own modules can shadow it."""
    for name in set(sys.modules) - FRESH_MODULES:
        KEPT_ALIVE.append(sys.modules.pop(name))


def standard_streams(on_terminal: bool) -> "list[TextIO]":
    """The three streams as the interpreter makes them when it starts."""
    streams: list[TextIO] = []
    for descriptor, model in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        mode = "w" if descriptor else "r"
        binary: Any = _io.open(descriptor, mode + "b", 1024 if on_terminal else 4096, closefd=False)
        binary.raw.name = model.name
        by_line = on_terminal or (descriptor == 2 and sys.version_info >= (3, 9))
        text: Any = _io.TextIOWrapper(binary, model.encoding, model.errors, "\n", by_line)
        text.mode = mode
        streams.append(text)
    return streams


def read(path: str) -> bytes:
    with _io.FileIO(path) as file:
        return file.readall()


def ready(source: bytes, path: str) -> "CodeType | None":
    """What precompile.py made of exactly this source."""
    if source not in BYTECODE:
        return None
    code: CodeType = marshal.loads(BYTECODE[source])
    _imp._fix_co_filename(code, path)  # type: ignore[attr-defined]
    return code


def compiled(source: bytes, path: str) -> "CodeType":
    return ready(source, path) or compile(source, path, "exec", dont_inherit=True)


def get_code(loader: "Any") -> "Callable[[str], CodeType]":
    """A property, so that a module that is not ready is compiled with no frame of ours in any traceback."""
    is_own = type(loader) is Loader and loader.path.startswith(sys.path[0]) and os.path.isfile(loader.path)
    code = ready(read(loader.path), loader.path) if is_own else None
    return (lambda _name: code) if code else super(Loader, loader).get_code


def fork_for_each_run() -> None:
    """Returns only in a fork."""
    # Collections in a fork then leave these pages alone, and so do not copy them.
    gc.freeze()
    while True:
        pid = posix.fork()
        if pid == 0:
            return
        sys.modules["resource"] = resource  # wait4 imports it.
        _, status, usage = posix.wait4(pid, 0)
        if "resource" not in FRESH_MODULES:
            del sys.modules["resource"]
        warden.send(b"ended %d %d %d" % (status, (usage.ru_utime + usage.ru_stime) * 1e6, usage.ru_maxrss))
        if not warden.recv(16):
            posix._exit(0)


def enter_run() -> "list[str]":
    """Takes a request and confines this process as it says. Gives the command."""
    prctl(SET_PARENT_DEATH_SIGNAL, SIGKILL)
    posix.setsid()
    request, attached, _, _ = warden.recvmsg(LONGEST_REQUEST, 64)
    folder, seconds, largest_file, processors, count, *rest = request[:-1].decode().split("\0")
    descriptors = memoryview(attached[0][2]).cast("i")
    for standard in range(3):
        posix.dup2(descriptors[standard], standard)
    on_terminal = ioctl(0, SET_CONTROLLING_TERMINAL, 0) == 0
    sys.stdin, sys.stdout, sys.stderr = STREAMS[on_terminal]
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)
    posix.chdir(folder)
    for kind, text in ((resource.RLIMIT_CPU, seconds), (resource.RLIMIT_FSIZE, largest_file)):
        if not 0 <= resource.getrlimit(kind)[1] < int(text):
            resource.setrlimit(kind, (int(text), int(text)))
    if processors:
        posix.sched_setaffinity(0, map(int, processors.split(",")))
    if len(descriptors) > 3 and syscall(LANDLOCK_RESTRICT_SELF, descriptors[3], 0) != 0:
        raise OSError("Landlock refused the rules")
    for pair in rest[int(count) :]:
        name, _, value = pair.partition("=")
        if name == "TURNMARK_BYTECODE":
            BYTECODE.update(marshal.loads(read(value)))
            Loader.get_code = property(get_code)
        else:
            os.environ[name] = value
    for descriptor in descriptors:
        posix.close(descriptor)
    warden.close()
    return rest[: int(count)]


def exit_status(outcome: "BaseException | None") -> int:
    """Reports how the program ended as the interpreter does, from which this file's frame is left out."""
    if outcome is None:
        return 0
    if not isinstance(outcome, SystemExit):
        trace = without_own_frames(outcome.__traceback__)
        flush()
        sys.excepthook(type(outcome), outcome.with_traceback(trace), trace)
        return 1
    if outcome.code is None or isinstance(outcome.code, int):
        return (outcome.code or 0) & 0xFF
    flush()
    print(outcome.code, file=sys.stderr)
    return 1


def without_own_frames(trace: "TracebackType | None") -> "TracebackType | None":
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    return trace


def flush() -> bool:
    try:
        sys.stderr.flush()
        sys.stdout.flush()
    except Exception:
        return False
    return True


def has_nothing_to_finish() -> bool:
    """Whether shutting down, which takes longer than most runs, would do nothing that anyone could see."""
    threading_hooks = getattr(sys.modules.get("threading"), "_threading_atexits", None)
    if threading_hooks or _thread._count() or atexit._ncallbacks() > EXIT_HOOKS:
        return False
    if sys.stdout is not STREAMS[0][1] and sys.stdout is not STREAMS[1][1]:
        return False
    kinds = set(map(type, gc.get_objects()))
    return not any(hasattr(kind, "__del__") for kind in kinds) and not (
        _weakref.ref in kinds and any(is_watched(each) for each in gc.get_objects() if type(each) is _weakref.ref)
    )


def is_watched(reference: "Any") -> bool:
    """Whether a weak reference has a callback written in Python."""
    return hasattr(reference.__callback__, "__code__")


warden = _socket.socket(fileno=posix.dup(0))
# A stream remembers whether it can seek, so these are made on something that cannot.
posix.dup2(0, 1)
posix.dup2(0, 2)
STREAMS = [standard_streams(False), standard_streams(True)]
KEPT_ALIVE: "list[object]" = [sys.stdin, sys.stdout, sys.stderr, sys.modules["__main__"]]
forget_imports()
driver: "dict[str, Any]" = {"__name__": "driver", "__file__": DRIVER}
exec(compiled(read(DRIVER), DRIVER), driver)
driver["part"]("program").compiled = compiled
for name in (*COMMON_PARTS, *sys.argv[1:]):
    if name == "scenes":
        driver["import_scenes"]()
    else:
        driver["part"](name)
# A framework or a diagnosis imports much that a cold start of the same would leave imported too.
if set(sys.argv[1:]) <= {"scenes"}:
    forget_imports()
    ReadyRandom()
    forget_imports()
EXIT_HOOKS = atexit._ncallbacks()

fork_for_each_run()
try:
    command = enter_run()
except Exception as trouble:
    try:
        warden.send(f"failed: {trouble!r}".encode())
    finally:
        posix._exit(127)

program = sys.modules["__main__"] = Module("__main__")
if sys.version_info < (3, 14):  # From then on, annotations are worked out when they are asked for.
    program.__annotations__ = {}
vars(program)["__builtins__"] = sys.modules["builtins"]
sys.argv = command[1:]
if hasattr(sys, "orig_argv"):
    sys.orig_argv = command
script = os.path.join(posix.getcwd(), command[1])
sys.path[0] = script.rpartition("/")[0]
if sys.version_info < (3, 9):
    script = command[1]
if (3, 9) <= sys.version_info < (3, 12) and leave_recursive_call and script != DRIVER:
    # This file's frame and `exec` would otherwise count against the program's recursion limit.
    leave_recursive_call()
    leave_recursive_call()
ending = None
try:
    if script == DRIVER:
        driver["main"]()
    else:
        vars(program).update(__loader__=Loader("__main__", script), __file__=script, __cached__=None)
        try:
            code = compiled(read(script), script)
        except (SyntaxError, ValueError):
            # The interpreter words these faults in its own way, so it is left to do so.
            posix.execv(command[0], command)
        exec(code, vars(program))
except BaseException as caught:
    ending = caught
exit_code = exit_status(ending)
if has_nothing_to_finish() and flush():
    flush_c_streams(None)
    posix._exit(exit_code)
# The streams are last flushed when nothing holds them any more.
STREAMS.clear()
del ending, program
gc.unfreeze()
sys.exit(exit_code)
