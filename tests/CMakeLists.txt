find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Debian's own Python, which has the packages that ./run installs.
find_program(TEST_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_include_directories(unit_tests PRIVATE unit ${PROJECT_SOURCE_DIR}/client_sdk/cpp)
target_link_libraries(unit_tests PRIVATE camdirector_net camdirector_score camdirector_demo
                                         camdirector::client GTest::gmock_main rapidcheck)
target_precompile_headers(unit_tests PRIVATE <gmock/gmock.h> <fmt/format.h>
                          <camdirector/v1/server.pb.h> <camdirector/v1/log.pb.h>)
gtest_discover_tests(unit_tests TEST_FILTER -Live* DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
gtest_discover_tests(unit_tests TEST_FILTER Live* DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                     PROPERTIES LABELS threads)

find_package(nlohmann_json REQUIRED)
add_executable(conformance_adapter conformance/cpp/adapter.cpp conformance/cpp/answers.cpp)
target_link_libraries(conformance_adapter PRIVATE camdirector::client nlohmann_json::nlohmann_json)

file(GLOB e2e_tests CONFIGURE_DEPENDS e2e/test_*.py)
foreach(file IN LISTS e2e_tests)
  get_filename_component(name ${file} NAME_WE)
  string(REPLACE test_ e2e. name ${name})
  add_test(NAME ${name} COMMAND ${TEST_PYTHON} -B -m pytest -q -rs -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES LABELS threads
                                          ENVIRONMENT CAMDIRECTOR_BUILD=${PROJECT_BINARY_DIR})
endforeach()
set_tests_properties(e2e.real_matches PROPERTIES SKIP_REGULAR_EXPRESSION "real matches are absent")
