# What `cmake --install` lays down, and the Debian packages that `cpack` makes of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/camdirector)
write_basic_package_version_file(camdirector-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS camdirector_client camdirector_proto EXPORT camdirector COMPONENT sdk
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET camdirector_c)
  install(TARGETS camdirector_c EXPORT camdirector-c-targets COMPONENT sdk
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT camdirector-c-targets NAMESPACE camdirector:: DESTINATION ${package_dir}
          COMPONENT sdk)
  install(FILES client_sdk/c/include/camdirector.h TYPE INCLUDE COMPONENT sdk)
  file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/camdirector.pc.in camdirector.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/camdirector.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT sdk)
endif()
install(EXPORT camdirector NAMESPACE camdirector:: FILE camdirector-targets.cmake
        DESTINATION ${package_dir} COMPONENT sdk)
install(FILES cmake/camdirector-config.cmake cmake/find_protobuf.cmake
              ${PROJECT_BINARY_DIR}/camdirector-config-version.cmake
        DESTINATION ${package_dir} COMPONENT sdk)
install(DIRECTORY client_sdk/cpp/include/ TYPE INCLUDE COMPONENT sdk)
install(DIRECTORY proto/camdirector TYPE INCLUDE COMPONENT sdk PATTERN cluster EXCLUDE)

if(NOT CAMDIRECTOR_SERVER)
  return()
endif()
install(TARGETS camdirector COMPONENT server)
install(FILES cmake/camdirector.service DESTINATION lib/systemd/system COMPONENT server)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The camdirector developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Directs a game's spectator and broadcast cameras")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME camdirector)
set(CPACK_DEBIAN_SERVER_PACKAGE_SECTION net)
set(CPACK_DEBIAN_SERVER_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The server, its browser console and its command line.")
set(CPACK_DEBIAN_SDK_PACKAGE_NAME libcamdirector-dev)
set(CPACK_DEBIAN_SDK_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_SDK_PACKAGE_DEPENDS "libprotobuf-dev, libssl-dev, zlib1g-dev")
set(CPACK_DEBIAN_SDK_DESCRIPTION "The C library, the C++ SDK, their CMake package and the schema.")
set(CPACK_DEBIAN_SDK_PACKAGE_SHLIBDEPS ON)
include(CPack)
