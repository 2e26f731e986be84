"""The C API through ctypes, declared from its header."""
import ctypes
import sys

from harness import BUILD, SOURCE

sys.path.append(str(SOURCE / "sdk/bindings"))
from header import read_api

API = read_api()
TYPES = {
    "void": None, "bool": ctypes.c_bool, "float": ctypes.c_float, "double": ctypes.c_double,
    "size_t": ctypes.c_size_t, "int32_t": ctypes.c_int32, "int64_t": ctypes.c_int64,
    "uint32_t": ctypes.c_uint32, "uint64_t": ctypes.c_uint64, "const char*": ctypes.c_char_p,
}
CONSTANTS = {name: value for enum in API.enums for name, value in enum.items()}


def type_of(name, length=0):
    single = TYPES.get(name, ctypes.c_void_p)
    return single * length if length else single


def new(kind, /, **values):
    fields = [(field.name, type_of(field.type, field.length)) for field in API.structs[kind]]
    struct = type(kind, (ctypes.Structure,), {"_fields_": fields})
    encoded = {key: value.encode() if isinstance(value, str) else value
               for key, value in values.items()}
    return struct(**{"struct_size": ctypes.sizeof(struct)} | encoded)


def call(name, *arguments):
    function = getattr(ctypes.CDLL(BUILD / "lib/libseamless.so"), name)
    function.restype = type_of(API.functions[name].result)
    function.argtypes = [type_of(parameter.type) for parameter in API.functions[name].parameters]
    return function(*(ctypes.byref(argument) if isinstance(argument, ctypes.Structure) else argument
                      for argument in arguments))


def read(name, kind, *arguments):
    """What that function fills in, as a dict, or None."""
    struct = new(kind)
    if not call(name, *arguments, struct):
        return None
    values = {field: getattr(struct, field) for field, _ in struct._fields_[1:]}
    return {key: value.decode() if isinstance(value, bytes) else value
            for key, value in values.items()}
