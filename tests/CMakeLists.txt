find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Debian's own Python, which has the packages that ./run installs.
find_program(TEST_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_include_directories(unit_tests PRIVATE unit ${PROJECT_SOURCE_DIR}/client_sdk/cpp)
target_link_libraries(unit_tests PRIVATE camdirector_net camdirector_score camdirector_highlights camdirector_demo
                                         camdirector::client GTest::gmock_main rapidcheck)
target_precompile_headers(unit_tests PRIVATE <gmock/gmock.h> <fmt/format.h>
                          <camdirector/v1/server.pb.h> <camdirector/v1/log.pb.h>)
gtest_discover_tests(unit_tests TEST_FILTER -Live* DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
gtest_discover_tests(unit_tests TEST_FILTER Live* DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                     PROPERTIES LABELS threads)

find_package(nlohmann_json REQUIRED)
add_executable(conformance_adapter conformance/cpp/adapter.cpp conformance/cpp/answers.cpp)
target_link_libraries(conformance_adapter PRIVATE camdirector::client nlohmann_json::nlohmann_json)

add_executable(conformance_adapter_c conformance/c/adapter.cpp conformance/c/answers.cpp)
target_link_libraries(conformance_adapter_c PRIVATE camdirector::c nlohmann_json::nlohmann_json)
foreach(adapter conformance_adapter conformance_adapter_c)
  target_include_directories(${adapter} PRIVATE conformance)
endforeach()

# Strict C99 programs on the C library, which e2e/test_c_library.py runs.
add_executable(c_misuse c/misuse.c)
target_link_libraries(c_misuse PRIVATE camdirector::c)
set_target_properties(c_misuse PROPERTIES C_EXTENSIONS OFF UNITY_BUILD OFF)
foreach(name module closing_module)
  add_library(c_${name} MODULE c/${name}.c)
  add_executable(c_${name}_host c/${name}_host.c)
  target_link_libraries(c_${name} PRIVATE camdirector::c)
  # As in a game that uses Protobuf itself, that library stays loaded while the module comes and goes.
  target_link_libraries(c_${name}_host PRIVATE ${CMAKE_DL_LIBS} -Wl,--no-as-needed ${Protobuf_LIBRARY})
  set_target_properties(c_${name} c_${name}_host PROPERTIES C_EXTENSIONS OFF UNITY_BUILD OFF)
endforeach()

add_library(slow_nats_reader MODULE e2e/slow_nats_reader.cpp)
target_compile_options(slow_nats_reader PRIVATE -fno-sanitize=all)
target_link_options(slow_nats_reader PRIVATE -fno-sanitize=all)

set(pytest ${TEST_PYTHON} -B -m pytest -q -rs -p no:cacheprovider)
# Where ./run puts the C# programs.
set(csharp ${PROJECT_SOURCE_DIR}/build/csharp)

# The arguments are a command, after any NAME=VALUE for its environment.
function(add_suite name)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND ${CMAKE_COMMAND} -E env CAMDIRECTOR_BUILD=${PROJECT_BINARY_DIR} ${ARGN})
endfunction()

file(GLOB e2e_tests CONFIGURE_DEPENDS e2e/test_*.py)
foreach(file IN LISTS e2e_tests)
  get_filename_component(name ${file} NAME_WE)
  string(REPLACE test_ e2e. name ${name})
  add_suite(${name} ${pytest} ${file})
  set_tests_properties(${name} PROPERTIES LABELS threads)
endforeach()
# Python cannot load a library that is built with Clang's ThreadSanitizer.
set_tests_properties(e2e.c_library PROPERTIES LABELS "")
set_tests_properties(e2e.real_matches PROPERTIES SKIP_REGULAR_EXPRESSION "real matches are absent")

function(add_conformance name transport adapter)
  add_suite(conformance.${name} CONFORMANCE_TRANSPORT=${transport} CONFORMANCE_ADAPTER=${adapter}
            ${pytest} tests/conformance)
endfunction()
add_conformance(cpp tcp $<TARGET_FILE:conformance_adapter>)
add_conformance(c tcp $<TARGET_FILE:conformance_adapter_c>)
add_conformance(typescript websocket "node tests/conformance/typescript/adapter.mjs")
add_conformance(csharp websocket "dotnet ${csharp}/Adapter.exe")
set_tests_properties(conformance.cpp PROPERTIES LABELS threads)

file(GLOB typescript_tests CONFIGURE_DEPENDS typescript/*.test.mjs)
add_suite(sdk.typescript node --test ${typescript_tests})
add_suite(sdk.csharp CSHARP_BUILD=${csharp} ${pytest} tests/csharp)
add_suite(godot ${pytest} tests/godot)

file(GLOB browser_tests CONFIGURE_DEPENDS browser/*.test.mjs)
foreach(file IN LISTS browser_tests)
  get_filename_component(name ${file} NAME_WE)
  add_suite(browser.${name} node --test ${file})
  # Chromium draws in software here, on every core that it finds.
  set_tests_properties(browser.${name} PROPERTIES RUN_SERIAL ON)
endforeach()
