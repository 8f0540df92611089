# Each tests/**/test_*.c is a cmocka program, and each tests/**/test_*.py drives the shove program. CTest knows a test
# by its path, such as geometry/test_hull; its build target is geometry_test_hull.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(tests ${PROJECT_SOURCE_DIR}/tests)

# The shared fixtures use one thread, so only a test whose own source speaks of threads can have a race.
function(label_if_threaded name source)
  file(STRINGS ${source} mentions REGEX "thread" LIMIT_COUNT 1)
  if(mentions)
    set_tests_properties(${name} PROPERTIES LABELS threads)
  endif()
endfunction()

add_library(test_settings INTERFACE)
target_include_directories(test_settings INTERFACE ${tests})
target_compile_definitions(test_settings INTERFACE
  SHOVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SHOVE_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_settings INTERFACE ${libraries} PkgConfig::CMOCKA $<$<PLATFORM_ID:Windows>:-l:libwinpthread.dll.a>)
if(SHOVE_SANITIZE OR CMAKE_CROSSCOMPILING)
  # Sanitizers and emulators make a step many times slower, so a long seeded test may take fewer cases under them.
  target_compile_definitions(test_settings INTERFACE SHOVE_SANITIZED)
endif()
if(CMAKE_CROSSCOMPILING)
  target_compile_definitions(test_settings INTERFACE SHOVE_EMULATED)
  target_compile_options(test_settings INTERFACE -O1) # it is the libraries' code that is tested
endif()
set(support test_settings)

file(GLOB sources CONFIGURE_DEPENDS ${tests}/support/*.c)
if(sources)
  add_library(test_support STATIC ${sources})
  target_link_libraries(test_support PUBLIC test_settings)
  set(support test_support)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${tests} ${tests}/test_*.c)
if(NOT TARGET shove_ode)
  list(FILTER sources EXCLUDE REGEX "^physics/ode/")
endif()
if(NOT TARGET shove_formats)
  list(FILTER sources EXCLUDE REGEX "^(formats|soak)/")
endif()
if(NOT TARGET shove_script)
  list(FILTER sources EXCLUDE REGEX "^(script|soak)/")
endif()
if(NOT TARGET shove_view)
  list(FILTER sources EXCLUDE REGEX "^view/")
endif()
if(CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(FILTER sources EXCLUDE REGEX "/test_system_") # they stand in for functions of glibc
endif()
foreach(source IN LISTS sources)
  string(REGEX REPLACE "\\.c$" "" name ${source})
  string(REPLACE "/" "_" target ${name})
  add_executable(${target} ${tests}/${source})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${target} PRIVATE ${support})
  if(name MATCHES "^view/")
    target_link_libraries(${target} PRIVATE shove_view)
  endif()
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  label_if_threaded(${name} ${tests}/${source})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
if(TARGET shove_formats)
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE ${libraries})
  endforeach()
endif()

# The program whose hashes scripts/platforms compares.
if(TARGET shove_formats)
  file(GLOB sources CONFIGURE_DEPENDS ${tests}/platforms/*.c)
  add_executable(platform_scenes EXCLUDE_FROM_ALL ${sources})
  set_target_properties(platform_scenes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(platform_scenes PRIVATE ${support})
endif()

# The benchmark's own programs: bench/drivers/NAME.c is the target bench_NAME.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bench/drivers/*.c)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(bench_${name} PRIVATE $<TARGET_NAME_IF_EXISTS:shove_view> ${libraries})
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/manual.cmake)

# Where this fails, the test that needs a locale with a decimal comma is skipped.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/locales)
execute_process(COMMAND localedef -c -i ${tests}/formats/comma.locale ${PROJECT_BINARY_DIR}/locales/comma
  OUTPUT_QUIET ERROR_QUIET)

if(TARGET shove_program)
  # The system's Python comes first, because it is the one that sees Debian's python3-jsonschema.
  find_program(SHOVE_PYTHON python3 HINTS /usr/bin REQUIRED)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${tests} ${tests}/test_*.py)
  if(NOT TARGET shove_script)
    list(FILTER sources EXCLUDE REGEX "script|griefing|new_system")
  endif()
  foreach(source IN LISTS sources)
    string(REGEX REPLACE "\\.py$" "" name ${source})
    add_test(NAME ${name} COMMAND ${SHOVE_PYTHON} -B ${tests}/${source} -v)
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
      "SHOVE=$<TARGET_FILE:shove_program>;SHOVE_HAS_ODE=$<TARGET_EXISTS:shove_ode>;SHOVE_SANITIZE=${SHOVE_SANITIZE}")
    label_if_threaded(${name} ${tests}/${source})
  endforeach()
endif()
