# A game's build. It uses an installed Shove, or with -DSHOVE_GIT=URL fetches and builds the engine alone.
cmake_minimum_required(VERSION 3.21)
project(game C CXX)

if(SHOVE_GIT)
  include(FetchContent)
  FetchContent_Declare(shove GIT_REPOSITORY ${SHOVE_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(shove)
else()
  find_package(Shove REQUIRED)
endif()

add_executable(first ../first.c)
target_link_libraries(first PRIVATE Shove::shove)

add_executable(rollback rollback.cpp)
target_link_libraries(rollback PRIVATE Shove::shove)
