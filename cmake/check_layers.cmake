# Fails on an #include that runs against the layers of docs/architecture.md.
#   cmake -DSOURCE=<repository> -P <this file>
cmake_minimum_required(VERSION 3.25)

# The folders of server/. Each may include only itself and those before it.
set(layers math world rigs director session formats host cluster net score highlights demo cli)
list(JOIN layers | any_layer)

# Sets `result` to the first layer that may include `header`, or to nothing if all may.
function(first_layer_for header result)
  set(first "")
  if(header MATCHES "^(${any_layer})/")
    set(first ${CMAKE_MATCH_1})
  elseif(header MATCHES "^camdirector/cluster/")
    set(first cluster)
  elseif(header MATCHES "^google/protobuf/|^packing/|\\.pb\\.h$")
    set(first session)
  elseif(header MATCHES "^(boost/)?(asio|beast)[/.]|^spdlog/")
    set(first host)
  elseif(header MATCHES "^camdirector/")  # the SDK
    set(first cli)
  endif()
  set(${result} "${first}" PARENT_SCOPE)
endfunction()

# Reports each include that `file` may not have. A file of the SDK has the layer "sdk".
function(check_file file layer)
  list(FIND layers ${layer} rank)
  file(READ ${SOURCE}/${file} text)
  string(REGEX MATCHALL "\n[ \t]*#[ \t]*include[ \t]*[<\"][^>\"\n]+" includes "\n${text}")
  list(TRANSFORM includes REPLACE "^[^<\"]+[<\"](\\./)*" "")
  foreach(header IN LISTS includes)
    if(header MATCHES "(^|/)\\.\\./|^/|^(server|client_sdk)/")
      message(SEND_ERROR "${file} includes ${header}, whose path hides its layer; "
                         "name it from an include folder, as in \"math/axes.h\"")
    elseif(layer STREQUAL "sdk")
      if(header MATCHES "^(${any_layer}|camdirector/cluster)/")
        message(SEND_ERROR "${file} includes ${header}, but the SDK must build without the server")
      endif()
    elseif(header MATCHES "^nats[/.]" AND NOT layer STREQUAL "cluster")
      message(SEND_ERROR "${file} includes ${header}, which only the layer cluster may")
    else()
      first_layer_for("${header}" first)
      list(FIND layers "${first}" needed)
      if(needed GREATER rank)
        message(SEND_ERROR "${file} includes ${header}, which no layer before ${first} may; "
                           "move the code, or pass in what it needs")
      endif()
    endif()
  endforeach()
endfunction()

get_filename_component(SOURCE "${SOURCE}" ABSOLUTE)
file(GLOB_RECURSE files RELATIVE ${SOURCE} ${SOURCE}/server/* ${SOURCE}/client_sdk/cpp/*
     ${SOURCE}/client_sdk/c/*)
list(FILTER files INCLUDE REGEX "\\.(h|hpp|inc|cc|cpp)$")
list(FILTER files EXCLUDE REGEX "/node_modules/")
if(NOT files)
  message(FATAL_ERROR "${SOURCE} has no sources; set SOURCE to the repository")
endif()
foreach(file IN LISTS files)
  if(file MATCHES "^server/(${any_layer})/")
    check_file(${file} ${CMAKE_MATCH_1})
  elseif(file MATCHES "^client_sdk/")
    check_file(${file} sdk)
  else()
    message(SEND_ERROR "${file} is in no layer; list its folder in cmake/check_layers.cmake")
  endif()
endforeach()
