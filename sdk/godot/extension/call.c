#include "call.h"

#include <stdlib.h>

_Static_assert(sizeof(size_t) == sizeof(int64_t), "A size_t is read as KIND_INT64.");

// The copy of an argument, which lasts until the call ends.
struct Buffer {
  struct Buffer* next;
  char bytes[];
};

bool is_valid(const Call* call) { return call->error->error == GDEXTENSION_CALL_OK; }

static void refuse(Call* call, GDExtensionVariantType expected) {
  *call->error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT,
                                        (int32_t)call->taken - 1, (int32_t)expected};
}

static bool expect(Call* call, const Variant* value, GDExtensionVariantType type) {
  if (is_valid(call) && type_of(value) != type) refuse(call, type);
  return is_valid(call);
}

static const Variant* next_argument(Call* call) {
  if (is_valid(call) && call->taken == call->count) {
    *call->error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0,
                                          (int32_t)call->taken + 1};
  }
  return is_valid(call) ? call->arguments[call->taken++] : NULL;
}

static uint32_t read_uint32(Call* call, const Variant* value) {
  if (!expect(call, value, GDEXTENSION_VARIANT_TYPE_INT)) return 0;
  const int64_t integer = integer_in(value);
  if (integer < 0 || integer > UINT32_MAX) refuse(call, GDEXTENSION_VARIANT_TYPE_INT);
  return (uint32_t)integer;
}

static double read_number(Call* call, const Variant* value) {
  return expect(call, value, GDEXTENSION_VARIANT_TYPE_FLOAT) ? number_in(value) : 0;
}

// A String or a PackedByteArray, with a zero after it.
static const char* read_buffer(Call* call, const Variant* value, GDExtensionVariantType type,
                               size_t* size) {
  if (!expect(call, value, type)) return NULL;
  size_t (*copy)(const Variant*, char*, size_t) =
      type == GDEXTENSION_VARIANT_TYPE_STRING ? copy_text : copy_bytes;
  *size = copy(value, NULL, 0);
  struct Buffer* buffer = calloc(1, sizeof *buffer + *size + 1);
  if (buffer == NULL) {
    refuse(call, type);
    return NULL;
  }
  buffer->next = call->buffers;
  call->buffers = buffer;
  copy(value, buffer->bytes, *size);
  return buffer->bytes;
}

static const char* read_text(Call* call, const Variant* value) {
  size_t size;
  return read_buffer(call, value, GDEXTENSION_VARIANT_TYPE_STRING, &size);
}

void* take_handle(Call* call, HandleType* type) {
  const Variant* value = next_argument(call);
  if (!expect(call, value, GDEXTENSION_VARIANT_TYPE_CALLABLE)) return NULL;
  void* handle = userdata_in(value, type);
  if (handle == NULL) refuse(call, GDEXTENSION_VARIANT_TYPE_CALLABLE);
  return handle;
}

uint32_t take_uint32(Call* call) { return read_uint32(call, next_argument(call)); }

const char* take_text(Call* call) { return read_text(call, next_argument(call)); }

const void* take_bytes(Call* call, size_t* size) {
  return read_buffer(call, next_argument(call), GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, size);
}

// generate.py sees that a struct which is taken has only these kinds.
void take_struct(Call* call, void* destination, const Field* first, int count) {
  const Variant* dictionary = next_argument(call);
  if (!expect(call, dictionary, GDEXTENSION_VARIANT_TYPE_DICTIONARY)) return;
  for (const Field* field = first; field < first + count; ++field) {
    void* place = (char*)destination + field->offset;
    Variant value;
    if (get_entry(dictionary, &field->key, &value)) {
      if (field->kind == KIND_UINT32) *(uint32_t*)place = read_uint32(call, &value);
      if (field->kind == KIND_INT64) *(int64_t*)place = read_uint32(call, &value);
      if (field->kind == KIND_FLOAT) *(float*)place = (float)read_number(call, &value);
      if (field->kind == KIND_DOUBLE) *(double*)place = read_number(call, &value);
      if (field->kind == KIND_TEXT) *(const char**)place = read_text(call, &value);
    }
    destroy(value);
  }
}

static Variant make_floats(const float* floats, size_t count) {
  Variant array = make_empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
  for (size_t index = 0; index < count; ++index) {
    call_method(&array, "append", (Variant[]){make_number(floats[index])}, 1);
  }
  return array;
}

static Variant make_field(const Field* field, const void* place) {
  switch (field->kind) {
    case KIND_UINT32:
      return make_integer(*(const uint32_t*)place);
    case KIND_INT64:
      return make_integer(*(const int64_t*)place);
    case KIND_FLOAT:
      return make_number(*(const float*)place);
    case KIND_DOUBLE:
      return make_number(*(const double*)place);
    case KIND_TEXT:
      return make_text(*(const char* const*)place);
    case KIND_BYTES:
      return make_bytes(*(const char* const*)place,
                        *(const size_t*)((const char*)place + field->size));
    case KIND_FLOATS:
      break;
  }
  return make_floats(place, field->size / sizeof(float));
}

Variant make_struct(const void* source, const Field* first, int count) {
  Variant dictionary = make_empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  for (const Field* field = first; field < first + count; ++field) {
    set_entry(&dictionary, &field->key, make_field(field, (const char*)source + field->offset));
  }
  return dictionary;
}

static void do_nothing(void* handle, const void* const* arguments, int64_t count, void* result,
                       GDExtensionCallError* error) {
  error->error = GDEXTENSION_CALL_OK;
}

// A Callable is the one value that Godot counts references to without a class to register.
// Its token tells it from every Callable that is not a handle of this type.
Variant make_handle(void* handle, HandleType* type) {
  return make_callable((GDExtensionCallableCustomInfo2){.callable_userdata = handle,
                                                        .token = type,
                                                        .call_func = do_nothing,
                                                        .free_func = type->free});
}

static void run_function(void* function, const void* const* arguments, int64_t count, void* result,
                         GDExtensionCallError* error) {
  error->error = GDEXTENSION_CALL_OK;
  Call call = {.arguments = arguments, .count = count, .error = error};
  ((const Function*)function)->run(&call);
  move_into(result, call.result);
  while (call.buffers != NULL) {
    struct Buffer* used = call.buffers;
    call.buffers = used->next;
    free(used);
  }
}

Variant make_function(const Function* function) {
  return make_callable((GDExtensionCallableCustomInfo2){
      .callable_userdata = (void*)function, .token = (void*)functions, .call_func = run_function});
}
