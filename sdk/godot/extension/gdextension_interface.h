// The little of Godot's C interface that this extension uses, so that it builds without Godot.
// sdk/godot/check sees that the header which Godot dumps gives the same machine code.
#pragma once

#include <stdint.h>

// NOLINTBEGIN(readability-identifier-naming)
typedef uint8_t GDExtensionBool;

typedef enum {
  GDEXTENSION_VARIANT_TYPE_BOOL = 1,
  GDEXTENSION_VARIANT_TYPE_INT = 2,
  GDEXTENSION_VARIANT_TYPE_FLOAT = 3,
  GDEXTENSION_VARIANT_TYPE_STRING = 4,
  GDEXTENSION_VARIANT_TYPE_STRING_NAME = 21,
  GDEXTENSION_VARIANT_TYPE_OBJECT = 24,
  GDEXTENSION_VARIANT_TYPE_CALLABLE = 25,
  GDEXTENSION_VARIANT_TYPE_DICTIONARY = 27,
  GDEXTENSION_VARIANT_TYPE_ARRAY = 28,
  GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY = 29
} GDExtensionVariantType;

typedef enum {
  GDEXTENSION_CALL_OK = 0,
  GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT = 2,
  GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS = 4
} GDExtensionCallErrorType;

typedef enum { GDEXTENSION_INITIALIZATION_SCENE = 2 } GDExtensionInitializationLevel;

typedef struct {
  GDExtensionCallErrorType error;
  int32_t argument;
  int32_t expected;
} GDExtensionCallError;

typedef struct {
  void* callable_userdata;
  void* token;
  uint64_t object_id;
  void (*call_func)(void* userdata, const void* const* arguments, int64_t count, void* result,
                    GDExtensionCallError* error);
  void* is_valid_func;
  void (*free_func)(void* userdata);
  void* unused_funcs[5];
} GDExtensionCallableCustomInfo2;

typedef struct {
  GDExtensionInitializationLevel minimum_initialization_level;
  void* userdata;
  void (*initialize)(void* userdata, GDExtensionInitializationLevel level);
  void (*deinitialize)(void* userdata, GDExtensionInitializationLevel level);
} GDExtensionInitialization;

typedef void (*GDExtensionInterfaceFunctionPtr)(void);
typedef GDExtensionInterfaceFunctionPtr (*GDExtensionInterfaceGetProcAddress)(const char* name);
typedef void (*GDExtensionVariantFromTypeConstructorFunc)(void* variant, void* value);
typedef void (*GDExtensionTypeFromVariantConstructorFunc)(void* value, void* variant);
typedef void (*GDExtensionPtrDestructor)(void* value);

typedef GDExtensionVariantFromTypeConstructorFunc (
    *GDExtensionInterfaceGetVariantFromTypeConstructor)(GDExtensionVariantType type);
typedef GDExtensionTypeFromVariantConstructorFunc (
    *GDExtensionInterfaceGetVariantToTypeConstructor)(GDExtensionVariantType type);
typedef GDExtensionPtrDestructor (*GDExtensionInterfaceVariantGetPtrDestructor)(
    GDExtensionVariantType type);
typedef GDExtensionVariantType (*GDExtensionInterfaceVariantGetType)(const void* variant);
typedef void (*GDExtensionInterfaceVariantNewCopy)(void* copy, const void* variant);
typedef void (*GDExtensionInterfaceVariantDestroy)(void* variant);
typedef void (*GDExtensionInterfaceVariantConstruct)(GDExtensionVariantType type, void* variant,
                                                     const void* const* arguments, int32_t count,
                                                     GDExtensionCallError* error);
typedef void (*GDExtensionInterfaceVariantCall)(void* variant, const void* method,
                                                const void* const* arguments, int64_t count,
                                                void* result, GDExtensionCallError* error);
typedef void (*GDExtensionInterfaceVariantSetKeyed)(void* variant, const void* key,
                                                    const void* value, GDExtensionBool* valid);
typedef void (*GDExtensionInterfaceVariantGetKeyed)(const void* variant, const void* key,
                                                    void* value, GDExtensionBool* valid);
typedef void (*GDExtensionInterfaceStringNewWithUtf8Chars)(void* string, const char* text);
typedef int64_t (*GDExtensionInterfaceStringToUtf8Chars)(const void* string, char* text,
                                                         int64_t capacity);
typedef void (*GDExtensionInterfaceStringNameNewWithUtf8Chars)(void* name, const char* text);
typedef uint8_t* (*GDExtensionInterfacePackedByteArrayOperatorIndex)(void* array, int64_t index);
typedef void (*GDExtensionInterfaceCallableCustomCreate2)(void* callable,
                                                          GDExtensionCallableCustomInfo2* info);
typedef void* (*GDExtensionInterfaceCallableCustomGetUserData)(const void* callable, void* token);
typedef void* (*GDExtensionInterfaceGlobalGetSingleton)(const void* name);
// NOLINTEND(readability-identifier-naming)
