cmake_minimum_required(VERSION 3.25)
project(plan_example LANGUAGES CXX)

set(DICE_GIT_URL "" CACHE STRING "Fetch dice from this repository instead of finding it installed")
set(DICE_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(DICE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(dice GIT_REPOSITORY ${DICE_GIT_URL} GIT_TAG ${DICE_GIT_TAG})
  FetchContent_MakeAvailable(dice)
else()
  find_package(dice 0.1 REQUIRED)
endif()

add_executable(plan_example main.cpp)
target_link_libraries(plan_example PRIVATE dice::dice)
