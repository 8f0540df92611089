# What `cmake --install` and CPack deliver, beside the programs.
include(CMakePackageConfigHelpers)
set(packaging ${PROJECT_SOURCE_DIR}/cmake/packaging)
set(staged ${PROJECT_BINARY_DIR}/staged)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Shove)

# The target for all that is installed, which is less than `all` by the tests.
add_custom_target(shove_installed)
add_dependencies(shove_installed ${libraries})

install(DIRECTORY include/shove TYPE INCLUDE)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# Each static library is a component of the CMake package, so that a game needs only what its own components need.
foreach(library IN LISTS libraries)
  get_target_property(name ${library} EXPORT_NAME)
  install(TARGETS ${library} EXPORT Shove-${name})
  install(EXPORT Shove-${name} NAMESPACE Shove:: DESTINATION ${package_folder})
endforeach()

# The libraries beside the engine call its internal functions, which a shared engine does not export. So there are two
# shared libraries, of which a game links one: the engine alone, and all of them together. Descriptors change from release
# to release, so the soname holds the whole version.
function(add_shared_library name file description)
  add_library(shove_${name} SHARED ${packaging}/shared.c)
  set_target_properties(shove_${name} PROPERTIES OUTPUT_NAME ${file} EXPORT_NAME ${name} VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION} LINK_DEPENDS ${packaging}/exports.map)
  target_include_directories(shove_${name} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  list(TRANSFORM ARGN REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE archives)
  if(WIN32)
    add_custom_command(OUTPUT ${file}.def DEPENDS ${ARGN} VERBATIM COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
      "-DARCHIVES=${archives}" -DOUTPUT=${file}.def -P ${packaging}/list_exports.cmake)
    target_sources(shove_${name} PRIVATE ${PROJECT_BINARY_DIR}/${file}.def)
    set_target_properties(shove_${name} PROPERTIES PREFIX "")
  else()
    target_link_options(shove_${name} PRIVATE LINKER:--version-script=${packaging}/exports.map LINKER:--no-undefined)
  endif()
  target_link_libraries(shove_${name} PRIVATE -Wl,--whole-archive ${archives} -Wl,--no-whole-archive ${ARGN})
  add_dependencies(shove_installed shove_${name})
  add_library(Shove::${name} ALIAS shove_${name})
  install(TARGETS shove_${name} EXPORT Shove-${name})
  install(EXPORT Shove-${name} NAMESPACE Shove:: DESTINATION ${package_folder})

  file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  configure_file(${packaging}/shove.pc.in ${staged}/${file}.pc @ONLY)
  install(FILES ${staged}/${file}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" OR WIN32)
  add_shared_library(shared shove "${PROJECT_DESCRIPTION}" shove)
  if(NOT libraries STREQUAL "shove")
    add_shared_library(full shove_full "Shove with its files, scripts and ODE back end" ${libraries})
  endif()
  list(TRANSFORM libraries REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE built_archives)
  file(READ ${packaging}/prefix_symbols.cmake.in script)
  string(CONFIGURE "${script}" script @ONLY)
  install(CODE "${script}")
endif()

write_basic_package_version_file(${staged}/ShoveConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${packaging}/ShoveConfig.cmake ${staged}/ShoveConfigVersion.cmake DESTINATION ${package_folder})

if(TARGET shove_program)
  add_dependencies(shove_installed shove_program)
endif()

# The program writes its own manual page, schema and annotations.
if(TARGET shove_program AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT ${staged}/shove.1 DEPENDS shove_program ${packaging}/describe.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSHOVE=$<TARGET_FILE:shove_program> -DFOLDER=${staged} -P ${packaging}/describe.cmake)
  add_custom_target(shove_descriptions ALL DEPENDS ${staged}/shove.1)
  add_dependencies(shove_installed shove_descriptions)
  install(FILES ${staged}/shove.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${staged}/level.schema.json ${staged}/shove.lua DESTINATION ${CMAKE_INSTALL_DATADIR}/shove OPTIONAL)
  install(FILES ${packaging}/completion.sh DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME shove)
  install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/shove)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Shove project")
  set(CPACK_PACKAGE_DESCRIPTION "Shove is a rigid-body library for games, and a program that runs, checks, draws
and plays levels.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY "=")
  if(TARGET shove_view) # it loads these when it first draws, so the search of its links cannot find them
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, libgl1-mesa-dri")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-dejavu-core)
  endif()
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libjansson-dev, liblua5.4-dev, libode-dev") # for the static libraries
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_PACKAGE_FILE_NAME shove-${PROJECT_VERSION})
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build[^/]*|\\.git)/" "/__pycache__/" "/\\.mypy_cache/")
  include(CPack)
endif()
