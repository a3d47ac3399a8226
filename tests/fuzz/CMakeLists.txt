foreach(name framing stream config trace level)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE camdirector_net)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)

  # What a run finds goes to the first folder, so the seeds stay as they are.
  set(corpus ${CMAKE_CURRENT_BINARY_DIR}/corpus/${name})
  file(MAKE_DIRECTORY ${corpus})
  file(GLOB seeds ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} -max_total_time=45 -max_len=2048 -timeout=20
                                     -print_final_stats=1 -verbosity=0 -print_funcs=0 ${corpus} ${seeds})
endforeach()
