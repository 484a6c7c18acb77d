cmake_minimum_required(VERSION 3.25)
project(App LANGUAGES CXX)

if(TERCET_URL)
  include(FetchContent)
  FetchContent_Declare(Tercet GIT_REPOSITORY "${TERCET_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Tercet)
else()
  find_package(Tercet 0.1 REQUIRED)
endif()

add_executable(app app.cpp)
target_link_libraries(app PRIVATE Tercet::tercet)
add_custom_target(check_kernels ALL Tercet::cli check "${PROJECT_SOURCE_DIR}/correlate.cl")
