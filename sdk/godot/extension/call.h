// One call from GDScript to the C API. generate.py writes the functions and fields that use this.
#pragma once

#include <seamless/client/seamless.h>

#include "variant.h"

typedef enum {
  KIND_UINT32,
  KIND_INT64,
  KIND_FLOAT,
  KIND_DOUBLE,
  KIND_TEXT,
  KIND_BYTES,  // A pointer, which its size follows.
  KIND_FLOATS
} Kind;

// Of a struct, which GDScript sees as a Dictionary.
typedef struct {
  const char* name;
  Kind kind;
  size_t offset;
  size_t size;
  Variant key;  // The name, made once.
} Field;

typedef struct {
  const void* const* arguments;
  int64_t count;
  GDExtensionCallError* error;
  int64_t taken;
  struct Buffer* buffers;
  Variant result;
} Call;

typedef struct {
  const char* name;
  void (*run)(Call* call);
} Function;

// A kind of thing that the library makes and frees, such as a client.
typedef struct {
  void (*free)(void* handle);
} HandleType;

// Each list ends with a null name.
extern Field fields[];
extern const Function functions[];

extern HandleType seamless_client_type;
extern const Function device_digests;

// Each takes the next argument. If that is wrong or missing, the call is no longer valid.
void* take_handle(Call* call, HandleType* type);
uint32_t take_uint32(Call* call);
const char* take_text(Call* call);
const void* take_bytes(Call* call, size_t* size);
void take_struct(Call* call, void* destination, const Field* first, int count);
bool is_valid(const Call* call);

// The handle lasts for as long as GDScript holds this.
Variant make_handle(void* handle, HandleType* type);
Variant make_struct(const void* source, const Field* first, int count);
Variant make_function(const Function* function);
