// Godot's values, from C. Whoever is given a Variant by value destroys it, or hands it on.
#pragma once

#include <gdextension_interface.h>
#include <stdbool.h>
#include <stddef.h>

// Room for a Variant, or for any value in one, in any build of Godot. All zeros is null.
typedef struct {
  uint64_t words[5];
} Variant;

// Comes before all else. False if this Godot lacks a function.
bool load_godot(GDExtensionInterfaceGetProcAddress find);

Variant make_flag(bool flag);
Variant make_integer(int64_t integer);
Variant make_number(double number);
Variant make_text(const char* text);
Variant make_name(const char* name);
Variant make_bytes(const void* bytes, size_t size);
Variant make_empty(GDExtensionVariantType type);
Variant make_callable(GDExtensionCallableCustomInfo2 info);
Variant find_singleton(const char* name);

GDExtensionVariantType type_of(const Variant* variant);
int64_t integer_in(const Variant* variant);
double number_in(const Variant* variant);
// Each copies as much as fits, and returns the whole size. No zero follows the text.
size_t copy_text(const Variant* variant, char* text, size_t capacity);
size_t copy_bytes(const Variant* variant, char* bytes, size_t capacity);
// Null unless the Callable was made with this token.
void* userdata_in(const Variant* variant, void* token);

// These destroy the values that they are handed. A method takes at most two.
void set_entry(Variant* dictionary, const Variant* key, Variant value);
void call_method(Variant* variant, const char* method, Variant* arguments, int count);
void move_into(void* destination, Variant value);
void destroy(Variant variant);

bool get_entry(const Variant* dictionary, const Variant* key, Variant* value);
