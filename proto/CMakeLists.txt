include(${PROJECT_SOURCE_DIR}/cmake/find_protobuf.cmake)
get_target_property(protobuf_includes protobuf::libprotobuf INTERFACE_INCLUDE_DIRECTORIES)
list(TRANSFORM protobuf_includes PREPEND -I)

file(GLOB schemas CONFIGURE_DEPENDS camdirector/v1/*.proto)
foreach(schema IN LISTS schemas)
  get_filename_component(name ${schema} NAME_WE)
  list(APPEND generated ${CMAKE_CURRENT_BINARY_DIR}/camdirector/v1/${name}.pb.cc
                        ${CMAKE_CURRENT_BINARY_DIR}/camdirector/v1/${name}.pb.h)
endforeach()

add_custom_command(
  OUTPUT ${generated}
  COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} ${protobuf_includes}
          --cpp_out ${CMAKE_CURRENT_BINARY_DIR} ${schemas}
  DEPENDS ${schemas}
  COMMENT "Generating C++ from the schema")
add_custom_target(camdirector_schema DEPENDS ${generated})

add_library(camdirector_proto STATIC ${generated})
add_dependencies(camdirector_proto camdirector_schema)
target_include_directories(camdirector_proto SYSTEM
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(camdirector_proto PUBLIC protobuf::libprotobuf)
set_target_properties(camdirector_proto PROPERTIES EXPORT_NAME proto POSITION_INDEPENDENT_CODE ON)
