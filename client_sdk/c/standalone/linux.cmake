# The toolchain of the standalone C library for Linux, and of the Protobuf inside it.
set(CMAKE_CXX_FLAGS_INIT "-ffunction-sections -fdata-sections")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-s -Wl,--gc-sections,--no-undefined")
