# Makes the C library into one file that a game can ship, and installs it with all that goes with it.

set_property(TARGET seamless_c PROPERTY VERSION)
set_property(TARGET seamless_c PROPERTY SOVERSION)
if(WIN32)
  set_target_properties(seamless_c PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
  target_link_options(seamless_c PRIVATE -static -s LINKER:--gc-sections LINKER:--no-insert-timestamp)
elseif(APPLE)
  set_target_properties(seamless_c PROPERTIES INSTALL_NAME_DIR @rpath BUILD_WITH_INSTALL_NAME_DIR ON)
  target_link_options(seamless_c PRIVATE LINKER:-dead_strip LINKER:-x)
  if(ZIG)
    target_sources(seamless_c PRIVATE private_new.cpp)
  else()
    target_link_options(seamless_c PRIVATE "LINKER:-exported_symbol,_seamless_*")
  endif()
else()
  target_link_options(seamless_c PRIVATE -s LINKER:--gc-sections LINKER:-z,defs
    $<$<CXX_COMPILER_ID:GNU>:-static-libgcc -static-libstdc++>)
endif()

install(TARGETS seamless_c RUNTIME DESTINATION lib LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(FILES ${PROJECT_SOURCE_DIR}/client/include/seamless/client/seamless.h
        DESTINATION include/seamless/client)
install(FILES ${PROJECT_SOURCE_DIR}/client/examples/runner.c DESTINATION examples)
install(DIRECTORY ${PROJECT_BINARY_DIR}/licences DESTINATION .)
