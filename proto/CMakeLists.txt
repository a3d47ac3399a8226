include(${PROJECT_SOURCE_DIR}/cmake/find_protobuf.cmake)
get_target_property(protobuf_includes protobuf::libprotobuf INTERFACE_INCLUDE_DIRECTORIES)
list(TRANSFORM protobuf_includes PREPEND -I)

add_custom_target(camdirector_schema)

function(add_schema target folder)
  file(GLOB schemas CONFIGURE_DEPENDS ${folder}/*.proto)
  foreach(schema IN LISTS schemas)
    get_filename_component(name ${schema} NAME_WE)
    list(APPEND generated ${CMAKE_CURRENT_BINARY_DIR}/${folder}/${name}.pb.cc
                          ${CMAKE_CURRENT_BINARY_DIR}/${folder}/${name}.pb.h)
  endforeach()
  add_custom_command(
    OUTPUT ${generated}
    COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} ${protobuf_includes}
            --cpp_out ${CMAKE_CURRENT_BINARY_DIR} ${schemas}
    DEPENDS ${schemas}
    COMMENT "Generating C++ from ${folder}")
  add_custom_target(${target}_sources DEPENDS ${generated})
  add_dependencies(camdirector_schema ${target}_sources)

  add_library(${target} STATIC ${generated})
  add_dependencies(${target} ${target}_sources)
  # Generated files have static names in common.
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
  target_link_libraries(${target} PUBLIC ${ARGN})
endfunction()

add_schema(camdirector_proto camdirector/v1 protobuf::libprotobuf)
set_target_properties(camdirector_proto PROPERTIES EXPORT_NAME proto POSITION_INDEPENDENT_CODE ON)

# The server packs and the SDK unpacks, by the same columns.
find_package(ZLIB REQUIRED)
target_sources(camdirector_proto PRIVATE packing/columns.cpp packing/gzip.cpp packing/pack.cpp)
target_include_directories(camdirector_proto PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(camdirector_proto PRIVATE ZLIB::ZLIB)

if(CAMDIRECTOR_SERVER)
  add_schema(camdirector_cluster_proto camdirector/cluster/v1 camdirector_proto)
endif()
