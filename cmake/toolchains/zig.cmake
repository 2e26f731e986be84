# Zig's Clang for the system `zig_target`. It brings that system's headers, and links libc++ in.
find_program(ZIG zig REQUIRED)
foreach(language C CXX)
  # Zig adds debugging information unless told not to, and a sanitizer unless it optimises.
  set(CMAKE_${language}_FLAGS_INIT "-target ${zig_target} -O2 -g0")
  set(CMAKE_${language}_ARCHIVE_CREATE "<CMAKE_AR> ar qcs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_FINISH "")
endforeach()
set(CMAKE_C_COMPILER ${ZIG} cc)
set(CMAKE_CXX_COMPILER ${ZIG} c++)
set(CMAKE_AR ${ZIG} CACHE FILEPATH "")
# CMake insists on one for macOS, and runs it only to change a name that was set otherwise.
set(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-14 CACHE FILEPATH "")
