# A toolchain file: Windows on x86-64, with Clang, Debian's MinGW-w64 and the Universal C Runtime. Programs run under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# Debian's MinGW defaults to the old msvcrt.dll, and keeps libgcc in a folder that Clang 14 does not find.
file(GLOB libgcc /usr/lib/gcc/x86_64-w64-mingw32/*-win32)
set(CMAKE_C_FLAGS_INIT "-D_UCRT")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -static -L${libgcc} -lucrt")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "${CMAKE_EXE_LINKER_FLAGS_INIT}")
