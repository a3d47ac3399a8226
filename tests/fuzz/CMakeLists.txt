foreach(name framing stream config trace level recording segment show)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE camdirector_net)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)

  # What a run finds goes to the first folder, so the seeds stay as they are.
  set(corpus ${CMAKE_CURRENT_BINARY_DIR}/corpus/${name})
  file(MAKE_DIRECTORY ${corpus})
  file(GLOB seeds ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  set(most_bytes 2048)
  if(name STREQUAL recording)
    set(seeds ${PROJECT_SOURCE_DIR}/tests/recordings)
    set(most_bytes 32768)
  endif()
  # A show needs hundreds of bytes to come to air at all, so its inputs start at full length.
  set(growth)
  if(name STREQUAL show)
    set(growth -len_control=0)
  endif()
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} -max_total_time=45 -max_len=${most_bytes} -timeout=20
                                     ${growth} -print_final_stats=1 -verbosity=0 -print_funcs=0 ${corpus} ${seeds})
endforeach()

target_sources(fuzz_show PRIVATE ../unit/support/random_show.cpp ../unit/support/saved_log.cpp)
target_include_directories(fuzz_show PRIVATE ../unit)
target_link_libraries(fuzz_segment PRIVATE camdirector::client)
target_include_directories(fuzz_segment PRIVATE ${PROJECT_SOURCE_DIR}/client_sdk/cpp)
