file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(camdirector_c SHARED ${sources})
add_library(camdirector::c ALIAS camdirector_c)
target_include_directories(camdirector_c
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(camdirector_c PRIVATE camdirector_client)
set_target_properties(camdirector_c PROPERTIES OUTPUT_NAME camdirector EXPORT_NAME c SOVERSION 0)

if(WIN32)
  # The DLL exports the header's functions and nothing else.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/camdirector.h)
  file(READ include/camdirector.h header)
  string(REGEX MATCHALL "camdirector_[a-z_]+\\(" functions "${header}")
  list(TRANSFORM functions REPLACE "(.*)\\(" "  \\1\n")
  list(JOIN functions "" functions)
  file(CONFIGURE OUTPUT camdirector.def CONTENT "LIBRARY camdirector.dll\nEXPORTS\n${functions}")
  target_sources(camdirector_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/camdirector.def)
  target_link_libraries(camdirector_c PRIVATE ntdll)
  target_compile_definitions(camdirector_c PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
  set_target_properties(camdirector_c PROPERTIES PREFIX "")
else()
  # It stays loaded when the module that uses it is unloaded. Its threads may still be running, and
  # Protobuf aborts if the same schema is registered a second time.
  target_link_options(camdirector_c PRIVATE LINKER:-z,nodelete
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(camdirector_c PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
