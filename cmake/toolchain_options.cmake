set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 99)

if(NOT PROJECT_IS_TOP_LEVEL OR MSVC)
  return()
endif()

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Most of a cold build is the same headers and templates over again, so files share a compiler run.
# A name in an unnamed namespace must therefore be unique in its target.
option(CMAKE_UNITY_BUILD "Compile a target's files in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12 CACHE STRING "Files in a batch; 0 for a whole target")

# Designated initialisers leave fields to their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 raises these inside the standard library's own string and optional code.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
  # It takes a file in a batch for a header.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
else()
  # Clang raises this inside libstdc++ 12's own stable_sort.
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(CAMDIRECTOR_WERROR)
  add_compile_options(-Werror)
endif()

# Fused multiply-adds would make the last bits of a pose depend on the optimiser.
add_compile_options(-ffp-contract=off)

if(CAMDIRECTOR_SANITIZE)
  # The vptr check opens a pipe, so with no descriptor left it finds every object's type wrong.
  add_compile_options(-fsanitize=${CAMDIRECTOR_SANITIZE} -fno-sanitize=vptr
                      -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${CAMDIRECTOR_SANITIZE})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Relocating the checks' tables would take a quarter of each start of a program.
    add_link_options(-no-pie)
  endif()
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros
                                  CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

find_program(LLD ld.lld)
if(LLD AND NOT CMAKE_CROSSCOMPILING)
  add_link_options(-fuse-ld=lld)
endif()
