# With `COMPONENTS c`, only the C library is wanted, and that needs no other package to link.
if(NOT camdirector_FIND_COMPONENTS STREQUAL "c")
  include(CMakeFindDependencyMacro)
  find_dependency(OpenSSL)
  find_dependency(Threads)
  include(${CMAKE_CURRENT_LIST_DIR}/find_protobuf.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/camdirector-targets.cmake)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/camdirector-c-targets.cmake OPTIONAL)
