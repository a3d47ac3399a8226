find_package(Boost 1.81 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(camdirector_client STATIC ${sources})
add_library(camdirector::client ALIAS camdirector_client)
target_compile_features(camdirector_client PUBLIC cxx_std_20)
target_include_directories(camdirector_client
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(camdirector_client PRIVATE camdirector_proto OpenSSL::SSL Threads::Threads
                                                 $<BUILD_INTERFACE:Boost::headers>)
if(WIN32)
  # Boost would otherwise give socket errors in the user's code page.
  target_compile_definitions(camdirector_client PRIVATE _WIN32_WINNT=0x0A00 NOMINMAX
                                                        WIN32_LEAN_AND_MEAN BOOST_SYSTEM_USE_UTF8)
  target_link_libraries(camdirector_client PRIVATE crypt32 mswsock ws2_32)
endif()
target_precompile_headers(camdirector_client PRIVATE <camdirector/v1/server.pb.h>)
set_target_properties(camdirector_client PROPERTIES EXPORT_NAME client POSITION_INDEPENDENT_CODE ON)
# On Windows it must include the system's certificate header before any of OpenSSL's.
set_source_files_properties(src/system_trust.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
