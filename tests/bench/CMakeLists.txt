find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(OpenSSL REQUIRED)

file(GLOB load_sources CONFIGURE_DEPENDS load/*.cpp)
add_executable(bench_load ${load_sources})
target_link_libraries(bench_load PRIVATE camdirector_session CLI11::CLI11 OpenSSL::SSL)

add_executable(bench_ticks ticks.cpp load/play.cpp)
target_link_libraries(bench_ticks PRIVATE camdirector_host benchmark::benchmark_main)
