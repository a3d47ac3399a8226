# The two modules for OpenArena. They build without the game, in this project or alone.
cmake_minimum_required(VERSION 3.25)
project(camdirector_openarena LANGUAGES C)

find_package(ZLIB REQUIRED)
if(TARGET camdirector::c)
  set(camdirector_library camdirector::c)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(camdirector REQUIRED IMPORTED_TARGET camdirector)
  set(camdirector_library PkgConfig::camdirector)
endif()

# The engine looks for a module by its stem and the processor, as in cgamex86_64.so.
function(add_openarena_module target stem)
  set(name ${stem}${CMAKE_SYSTEM_PROCESSOR})
  add_library(${target} MODULE connection.c delta.c world.c wrapper.c ${ARGN})
  target_include_directories(${target} PRIVATE .)
  target_compile_definitions(${target} PRIVATE MODULE_FILE="${name}.so")
  target_link_libraries(${target} PRIVATE ${camdirector_library} ZLIB::ZLIB m ${CMAKE_DL_LIBS})
  # The engine unloads modules at each map. This keeps their state, and so their connection.
  target_link_options(${target} PRIVATE LINKER:-z,nodelete)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden UNITY_BUILD OFF
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/openarena)
endfunction()

add_openarena_module(openarena_server qagame
  server/capture.c server/entities.c server/level.c server/module.c)
add_openarena_module(openarena_client cgame
  client/captions.c client/commands.c client/module.c client/playback.c client/scene.c
  client/stock_client.c client/view.c client/weapon.c)
