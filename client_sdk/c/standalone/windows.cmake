# The toolchain of camdirector.dll, and of the Protobuf inside it: MinGW-w64, for x64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# The compiler's own libraries go inside, so that only Windows' are needed.
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-s -static")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static")
