# Builds the console, and writes its files into a C++ source.
#   cmake -DSOURCE=<repository> -DWORK=<folder> -DOUTPUT=<file> -DCONSOLE=<ON or OFF> -P <this file>
# It works on a copy, so that the source tree may be read-only and keeps its own node_modules.
cmake_minimum_required(VERSION 3.25)

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(files)
if(CONSOLE)
  file(REMOVE_RECURSE ${WORK}/pages ${WORK}/proto ${WORK}/server/console/src
       ${WORK}/client_sdk/typescript/src)
  foreach(part .npmrc package.json package-lock.json tsconfig.base.json proto client_sdk/typescript
          server/console)
    cmake_path(GET part PARENT_PATH parent)
    file(COPY ${SOURCE}/${part} DESTINATION ${WORK}/${parent} PATTERN node_modules EXCLUDE
         PATTERN dist EXCLUDE PATTERN gen EXCLUDE)
  endforeach()
  file(SHA256 ${WORK}/package-lock.json lock)
  if(NOT EXISTS ${WORK}/node_modules/.${lock})
    run(npm ci --omit=dev --ignore-scripts --prefer-offline --loglevel=error)
    file(TOUCH ${WORK}/node_modules/.${lock})
  endif()
  run(npm run --silent generate -w client_sdk/typescript)
  run(node server/console/build.mjs ${WORK}/pages)
  file(GLOB files ${WORK}/pages/*)
endif()

list(LENGTH files count)
file(WRITE ${OUTPUT}.new "#include <array>
#include \"net/console_pages.h\"
std::span<const camdirector::EmbeddedFile> camdirector::ConsoleFiles() {
using namespace std::string_view_literals;
static constexpr std::array<EmbeddedFile, ${count}> kFiles{{\n")
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  file(APPEND ${OUTPUT}.new "{\"${name}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()
file(APPEND ${OUTPUT}.new "}};\nreturn kFiles;\n}\n")
file(RENAME ${OUTPUT}.new ${OUTPUT})
