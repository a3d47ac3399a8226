file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(camdirector_c SHARED ${sources})
add_library(camdirector::c ALIAS camdirector_c)
target_include_directories(camdirector_c
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(camdirector_c PRIVATE camdirector_client)
# It stays loaded when the module that uses it is unloaded. Its threads may still be running, and
# Protobuf aborts if the same schema is registered a second time.
target_link_options(camdirector_c PRIVATE LINKER:-z,nodelete
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(camdirector_c PROPERTIES OUTPUT_NAME camdirector EXPORT_NAME c SOVERSION 0
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
