// Offers the C API to GDScript as a Dictionary of Callables, in the Engine singleton's metadata.
// With no class of its own to name, the addon's scripts also compile where this is not loaded.
#include "call.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static const char meta_name[] = "seamless_c_api";

static void call_engine(const char* method, Variant* arguments, int count) {
  Variant engine = find_singleton("Engine");
  call_method(&engine, method, arguments, count);
  destroy(engine);
}

static void offer(Variant* api, const Function* function) {
  const Variant name = make_name(function->name);
  set_entry(api, &name, make_function(function));
  destroy(name);
}

static void initialize(void* userdata, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  for (Field* field = fields; field->name != NULL; ++field) field->key = make_name(field->name);
  Variant api = make_empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  for (const Function* function = functions; function->name != NULL; ++function) {
    offer(&api, function);
  }
  offer(&api, &device_digests);
  call_engine("set_meta", (Variant[]){make_name(meta_name), api}, 2);
}

static void deinitialize(void* userdata, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  call_engine("remove_meta", (Variant[]){make_name(meta_name)}, 1);
  for (Field* field = fields; field->name != NULL; ++field) {
    destroy(field->key);
    field->key = (Variant){{0}};
  }
}

EXPORTED GDExtensionBool seamless_godot_entry(GDExtensionInterfaceGetProcAddress find,
                                              void* library, GDExtensionInitialization* setup) {
  setup->minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE;
  setup->initialize = initialize;
  setup->deinitialize = deinitialize;
  return load_godot(find);
}
