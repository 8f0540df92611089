file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(shove_ode STATIC ${sources})
target_link_libraries(shove_ode PUBLIC shove PkgConfig::ODE)
