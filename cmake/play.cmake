# `shove play`. The window is a program of its own, shove-play, which `shove play` starts from the folder that they
# share. So `shove` needs neither SDL nor a C++ library.
option(SHOVE_PLAY "Build `shove play`, if SDL2, Dear ImGui and a C++ compiler are installed" ON)
if(NOT SHOVE_PLAY OR NOT TARGET shove_program OR NOT TARGET shove_view)
  return()
endif()
include(CheckLanguage)
check_language(CXX)
pkg_check_modules(PLAY QUIET IMPORTED_TARGET sdl2>=2.0.18 imgui>=1.86 imgui<1.92) # 1.92 replaced the font atlas
if(NOT PLAY_FOUND OR NOT CMAKE_CXX_COMPILER)
  message(STATUS "SDL2, Dear ImGui 1.86 to 1.91 or a C++ compiler is not installed: `shove play` is left out")
  return()
endif()
enable_language(CXX)
set(folder ${PROJECT_SOURCE_DIR}/src/app/play)

target_sources(shove_program PRIVATE ${folder}/launch.c ${folder}/session/folders.c)
target_compile_definitions(shove_program PRIVATE SHOVE_HAS_PLAY)

# The seat's script goes into the program as an array of bytes.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/tools/seat.lua)
file(READ ${folder}/tools/seat.lua bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
file(CONFIGURE OUTPUT play/seat_script.c CONTENT "const char SEAT_SCRIPT[] = {@bytes@0};\n" @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
list(REMOVE_ITEM sources ${folder}/launch.c)
add_executable(shove_play ${sources} ${PROJECT_BINARY_DIR}/play/seat_script.c src/app/command.c src/app/shutdown.c
  src/app/open.c)
target_link_libraries(shove_play PRIVATE shove_view ${libraries} PkgConfig::PLAY)
add_dependencies(shove_program shove_play)
get_target_property(options shove_play COMPILE_OPTIONS)
list(TRANSFORM options REPLACE "^-W(.*-prototypes|old-style-definition)$" "$<$<COMPILE_LANGUAGE:C>:\\0>")
set_target_properties(shove_play PROPERTIES OUTPUT_NAME shove-play CXX_STANDARD 17 CXX_EXTENSIONS OFF
  COMPILE_OPTIONS "${options}")

# The window finds the examples from its own place: by a link in the build folder, or where they are installed.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/shove-examples SYMBOLIC)
file(RELATIVE_PATH installed ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/shove/examples)
set_property(SOURCE ${folder}/session/folders.c PROPERTY COMPILE_DEFINITIONS SHOVE_INSTALLED_EXAMPLES="${installed}")
install(TARGETS shove_play OPTIONAL)
