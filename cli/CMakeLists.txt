seamless_library(cli PUBLIC seamless::protocol PRIVATE CLI11::CLI11 fmt::fmt)
target_compile_definitions(seamless_cli PRIVATE SEAMLESS_VERSION="${PROJECT_VERSION}")
set_property(SOURCE src/files.cpp PROPERTY COMPILE_DEFINITIONS
             SEAMLESS_LEVELS_DIR="${PROJECT_SOURCE_DIR}/levels")
