find_package(GTest REQUIRED)

add_library(tercet_test_support STATIC support/data.cpp support/devices.cpp)
target_include_directories(tercet_test_support PUBLIC .)
target_compile_definitions(tercet_test_support PRIVATE TERCET_TESTS_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(tercet_test_support PUBLIC Tercet::tercet GTest::gtest)
# Tests are long to optimise and short to run.
set(level 1)
if(TERCET_SANITIZE)
  set(level g)
endif()
target_compile_options(tercet_test_support PUBLIC "-O${level}")

# Makes the executable tercet_<name>_tests.
function(tercet_test_suite name)
  add_executable(tercet_${name}_tests ${ARGN})
  target_link_libraries(tercet_${name}_tests PRIVATE tercet_test_support GTest::gtest_main)
  add_test(NAME ${name} COMMAND tercet_${name}_tests --gtest_brief=1)
endfunction()

tercet_add_subfolders()
