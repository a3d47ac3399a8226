find_package(Boost 1.81 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(cpp-jwt REQUIRED)
find_package(draco REQUIRED)
find_package(embree 3 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(ZLIB REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
# Its CMake package would pull in the HTTP server and client that are not used.
find_library(PROMETHEUS_LIBRARY prometheus-cpp-core REQUIRED)
# The CMake package of nats.c names files that Debian does not ship.
pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)
pkg_check_modules(uring REQUIRED IMPORTED_TARGET liburing)

# One library a folder. Each links, and includes, only those before it.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(camdirector_${name} STATIC ${sources})
  target_include_directories(camdirector_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(camdirector_${name} PUBLIC ${ARGN})
endfunction()

add_layer(math glm::glm Boost::headers)
add_layer(world camdirector_math embree)
add_layer(rigs camdirector_world)
add_layer(director camdirector_rigs)
add_layer(session camdirector_director camdirector_proto fmt::fmt)
add_layer(formats camdirector_session ${CSV_LIBRARY} TinyGLTF::TinyGLTF draco::draco
          meshoptimizer::meshoptimizer
          tinyobjloader::tinyobjloader_double nlohmann_json::nlohmann_json ZLIB::ZLIB)
add_layer(host camdirector_formats spdlog::spdlog Threads::Threads ${PROMETHEUS_LIBRARY})
add_layer(cluster camdirector_host camdirector_cluster_proto PkgConfig::nats)
add_layer(net camdirector_cluster cpp-jwt::cpp-jwt OpenSSL::SSL PkgConfig::uring)
add_layer(score camdirector_formats)
add_layer(highlights camdirector_formats)
add_layer(demo camdirector_formats)

# Runs in every build, ahead of the first layer. It writes nothing, so it causes no recompilation.
add_custom_target(camdirector_layers
                  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
                          -P ${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake
                  COMMENT "Checking includes against the layers" VERBATIM)
add_dependencies(camdirector_math camdirector_layers)

# Saved state has no names in it, so it is marked with a digest of the sources that give it meaning.
file(GLOB state_sources CONFIGURE_DEPENDS math/* world/* rigs/* director/* session/*
     host/ticks/aired_past.*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${state_sources})
foreach(file IN LISTS state_sources)
  file(SHA256 ${file} digest)
  string(SHA256 state_digest "${state_digest}${digest}")
endforeach()
string(SUBSTRING ${state_digest} 0 16 state_digest)
set_source_files_properties(session/state_version.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_DEFINITIONS CAMDIRECTOR_STATE_VERSION=0x${state_digest}U)

# The presets are embedded as raw strings.
file(GLOB preset_files CONFIGURE_DEPENDS presets/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
foreach(file IN LISTS preset_files)
  get_filename_component(name ${file} NAME_WE)
  file(READ ${file} text)
  string(APPEND presets "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT presets.inc CONTENT "@presets@" @ONLY)
target_include_directories(camdirector_formats PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

set(console_sources)
if(CAMDIRECTOR_CONSOLE)
  find_program(NPM npm REQUIRED)
  file(GLOB_RECURSE console_sources CONFIGURE_DEPENDS console/* ../client_sdk/typescript/src/*
       ../proto/*.proto)
  list(FILTER console_sources EXCLUDE REGEX "/(node_modules|src/gen)/")
  list(APPEND console_sources ../package-lock.json)
endif()
add_custom_command(
  OUTPUT console_files.cpp
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/console
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/console_files.cpp -DCONSOLE=${CAMDIRECTOR_CONSOLE}
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_console.cmake
  DEPENDS ${console_sources} ../cmake/embed_console.cmake
  COMMENT "Building the console")
# The macros of liburing's header must not reach the other files of a batch.
set_source_files_properties(net/send_ring.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(camdirector_net PRIVATE console_files.cpp)
set_source_files_properties(console_files.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                                                         COMPILE_OPTIONS -Wno-overlength-strings)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(camdirector ${cli_sources})
target_link_libraries(camdirector PRIVATE camdirector_net camdirector_score camdirector_highlights camdirector_demo
                                          camdirector::client CLI11::CLI11)
set_target_properties(camdirector PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(cli/main.cpp host/recording/recorder.cpp PROPERTIES
                            COMPILE_DEFINITIONS CAMDIRECTOR_VERSION="${PROJECT_VERSION}")

target_include_directories(camdirector_formats SYSTEM PRIVATE ${TOML_INCLUDE_DIR})

set(common_headers <algorithm> <chrono> <deque> <functional> <map> <memory> <optional> <span>
                   <fmt/format.h> <google/protobuf/message.h>
                   <google/protobuf/generated_message_reflection.h>)
foreach(target camdirector_session camdirector_formats camdirector_host camdirector)
  target_precompile_headers(${target} PRIVATE ${common_headers})
endforeach()
target_precompile_headers(camdirector_cluster PRIVATE ${common_headers} <spdlog/spdlog.h>
                          <camdirector/cluster/v1/journal.pb.h>)
target_precompile_headers(camdirector_net PRIVATE ${common_headers} <boost/asio/ip/tcp.hpp>
                          <boost/asio/steady_timer.hpp>)
