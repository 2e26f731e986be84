#include "variant.h"

#include <string.h>

#define GODOT_FUNCTIONS(X)                                            \
  X(get_variant_from_type_constructor, GetVariantFromTypeConstructor) \
  X(get_variant_to_type_constructor, GetVariantToTypeConstructor)     \
  X(variant_get_ptr_destructor, VariantGetPtrDestructor)              \
  X(variant_get_type, VariantGetType)                                 \
  X(variant_new_copy, VariantNewCopy)                                 \
  X(variant_destroy, VariantDestroy)                                  \
  X(variant_construct, VariantConstruct)                              \
  X(variant_call, VariantCall)                                        \
  X(variant_set_keyed, VariantSetKeyed)                               \
  X(variant_get_keyed, VariantGetKeyed)                               \
  X(string_new_with_utf8_chars, StringNewWithUtf8Chars)               \
  X(string_to_utf8_chars, StringToUtf8Chars)                          \
  X(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)      \
  X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex)   \
  X(callable_custom_create2, CallableCustomCreate2)                   \
  X(callable_custom_get_userdata, CallableCustomGetUserData)          \
  X(global_get_singleton, GlobalGetSingleton)

#define DECLARE(name, type) GDExtensionInterface##type name;
static struct { GODOT_FUNCTIONS(DECLARE) } godot;

// A String, a Callable or the like, outside a Variant.
typedef Variant Bare;

bool load_godot(GDExtensionInterfaceGetProcAddress find) {
#define LOAD(name, type)                                \
  godot.name = (GDExtensionInterface##type)find(#name); \
  if (godot.name == NULL) return false;
  GODOT_FUNCTIONS(LOAD)
  return true;
}

static Variant wrap(GDExtensionVariantType type, void* value) {
  Variant variant;
  godot.get_variant_from_type_constructor(type)(&variant, value);
  return variant;
}

static void unwrap(GDExtensionVariantType type, const Variant* variant, void* value) {
  godot.get_variant_to_type_constructor(type)(value, (void*)variant);
}

static void release(GDExtensionVariantType type, Bare* bare) {
  godot.variant_get_ptr_destructor(type)(bare);
}

static Variant wrap_and_release(GDExtensionVariantType type, Bare* bare) {
  const Variant variant = wrap(type, bare);
  release(type, bare);
  return variant;
}

static Variant result_of(Variant* variant, const char* method, const Variant* arguments,
                         int count) {
  const void* pointers[2] = {NULL, NULL};
  for (int index = 0; index < count; ++index) pointers[index] = &arguments[index];
  Bare name;
  godot.string_name_new_with_utf8_chars(&name, method);
  Variant result;
  GDExtensionCallError error;
  godot.variant_call(variant, &name, pointers, count, &result, &error);
  release(GDEXTENSION_VARIANT_TYPE_STRING_NAME, &name);
  return result;
}

Variant make_flag(bool flag) { return wrap(GDEXTENSION_VARIANT_TYPE_BOOL, &flag); }
Variant make_integer(int64_t integer) { return wrap(GDEXTENSION_VARIANT_TYPE_INT, &integer); }
Variant make_number(double number) { return wrap(GDEXTENSION_VARIANT_TYPE_FLOAT, &number); }

Variant make_text(const char* text) {
  Bare string;
  godot.string_new_with_utf8_chars(&string, text != NULL ? text : "");
  return wrap_and_release(GDEXTENSION_VARIANT_TYPE_STRING, &string);
}

Variant make_name(const char* name) {
  Bare bare;
  godot.string_name_new_with_utf8_chars(&bare, name);
  return wrap_and_release(GDEXTENSION_VARIANT_TYPE_STRING_NAME, &bare);
}

Variant make_bytes(const void* bytes, size_t size) {
  Variant zeros = make_empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  if (size == 0) return zeros;
  call_method(&zeros, "resize", (Variant[]){make_integer((int64_t)size)}, 1);
  Bare array;
  unwrap(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, &zeros, &array);
  destroy(zeros);
  memcpy(godot.packed_byte_array_operator_index(&array, 0), bytes, size);
  return wrap_and_release(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, &array);
}

Variant make_empty(GDExtensionVariantType type) {
  Variant variant;
  GDExtensionCallError error;
  godot.variant_construct(type, &variant, NULL, 0, &error);
  return variant;
}

Variant make_callable(GDExtensionCallableCustomInfo2 info) {
  Bare callable;
  godot.callable_custom_create2(&callable, &info);
  return wrap_and_release(GDEXTENSION_VARIANT_TYPE_CALLABLE, &callable);
}

Variant find_singleton(const char* name) {
  Bare bare;
  godot.string_name_new_with_utf8_chars(&bare, name);
  void* object = godot.global_get_singleton(&bare);
  release(GDEXTENSION_VARIANT_TYPE_STRING_NAME, &bare);
  return wrap(GDEXTENSION_VARIANT_TYPE_OBJECT, &object);
}

GDExtensionVariantType type_of(const Variant* variant) { return godot.variant_get_type(variant); }

int64_t integer_in(const Variant* variant) {
  int64_t integer;
  unwrap(GDEXTENSION_VARIANT_TYPE_INT, variant, &integer);
  return integer;
}

double number_in(const Variant* variant) {
  double number;
  unwrap(GDEXTENSION_VARIANT_TYPE_FLOAT, variant, &number);
  return number;
}

size_t copy_text(const Variant* variant, char* text, size_t capacity) {
  Bare string;
  unwrap(GDEXTENSION_VARIANT_TYPE_STRING, variant, &string);
  const int64_t size = godot.string_to_utf8_chars(&string, text, (int64_t)capacity);
  release(GDEXTENSION_VARIANT_TYPE_STRING, &string);
  return (size_t)size;
}

size_t copy_bytes(const Variant* variant, char* bytes, size_t capacity) {
  const Variant count = result_of((Variant*)variant, "size", NULL, 0);
  const size_t size = (size_t)integer_in(&count);
  if (size == 0 || capacity == 0) return size;
  Bare array;
  unwrap(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, variant, &array);
  memcpy(bytes, godot.packed_byte_array_operator_index(&array, 0),
         size < capacity ? size : capacity);
  release(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, &array);
  return size;
}

void* userdata_in(const Variant* variant, void* token) {
  Bare callable;
  unwrap(GDEXTENSION_VARIANT_TYPE_CALLABLE, variant, &callable);
  void* userdata = godot.callable_custom_get_userdata(&callable, token);
  release(GDEXTENSION_VARIANT_TYPE_CALLABLE, &callable);
  return userdata;
}

void set_entry(Variant* dictionary, const Variant* key, Variant value) {
  GDExtensionBool valid;
  godot.variant_set_keyed(dictionary, key, &value, &valid);
  destroy(value);
}

void call_method(Variant* variant, const char* method, Variant* arguments, int count) {
  destroy(result_of(variant, method, arguments, count));
  for (int index = 0; index < count; ++index) destroy(arguments[index]);
}

void move_into(void* destination, Variant value) {
  godot.variant_destroy(destination);
  godot.variant_new_copy(destination, &value);
  destroy(value);
}

void destroy(Variant variant) { godot.variant_destroy(&variant); }

bool get_entry(const Variant* dictionary, const Variant* key, Variant* value) {
  GDExtensionBool valid;
  godot.variant_get_keyed(dictionary, key, value, &valid);
  return valid;
}
