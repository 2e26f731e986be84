# `cmake --install` and `cpack`. The component `programs` is all that a machine needs to serve;
# `development` is what a game builds against.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

foreach(program seamless-server seamless-loadtest seamless-play)
  if(TARGET ${program})
    install(TARGETS ${program} COMPONENT programs)
  endif()
endforeach()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT programs)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT development)
install(SCRIPT cmake/InstallManual.cmake COMPONENT development)
install(CODE "seamless_install_linked_sources([[${PROJECT_SOURCE_DIR}]] [[${CMAKE_INSTALL_DOCDIR}]])"
        COMPONENT development)

# A game names only server, client, c and sim. The rest are here because those link them.
set(libraries seamless_client seamless_c seamless_sim seamless_core seamless_level
              seamless_collision seamless_dynamics
                seamless_character seamless_world seamless_rules seamless_games seamless_lua
              seamless_protocol)
if(NOT SEAMLESS_CLIENT_ONLY)
  list(APPEND libraries seamless_server seamless_importer seamless_navigation seamless_cli
       seamless_http)
  install(DIRECTORY server/include/ TYPE INCLUDE COMPONENT development PATTERN internal EXCLUDE)
  # The programs look here, from their own folder, wherever the tree is moved to.
  install(DIRECTORY levels/ DESTINATION share/seamless/levels COMPONENT programs)
  install(DIRECTORY games/party games/tag DESTINATION share/seamless/games COMPONENT programs)
  install(DIRECTORY server/examples/tag DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples
          COMPONENT development)
endif()
install(TARGETS ${libraries}
        EXPORT seamless COMPONENT development INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY sim/include/ client/include/ TYPE INCLUDE COMPONENT development
        PATTERN internal EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/seamless)
file(RELATIVE_PATH package_to_prefix /${package_folder} /)
configure_file(cmake/seamless-config.cmake.in package/seamless-config.cmake @ONLY)
write_basic_package_version_file(package/seamless-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(EXPORT seamless NAMESPACE seamless:: FILE seamless-targets.cmake
        DESTINATION ${package_folder} COMPONENT development)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder}
        COMPONENT development)

if(SEAMLESS_CLIENT_ONLY)
  return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Seamless project" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION "The game server, its load test and its playable client, with the \
bundled\nlevels, and the headers and libraries for a game's own modes and client.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# seamless-play's font and HTTP, and what seamless-config.cmake looks for. Serving needs none of them.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, libcurl4, \
libboost-dev, libbox2d-dev, libcli11-dev, libgnutls28-dev, libnghttp3-dev, libngtcp2-dev, \
libngtcp2-crypto-gnutls-dev, libjwt-dev, libssl-dev, \
libflatbuffers-dev, libfmt-dev, liblua5.4-dev, libpugixml-dev, libsodium-dev, libspdlog-dev, \
libtomlplusplus-dev, libzip-dev, libzstd-dev, nlohmann-json3-dev, pkgconf, prometheus-cpp-dev, zlib1g-dev")
include(CPack)
