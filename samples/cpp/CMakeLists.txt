# Gives a target the header <name>_cl.h, in which the string <name>_cl is the text of the file <name>.cl.
function(embed_kernels target path)
  cmake_path(GET path STEM name)
  file(READ ${path} text)
  file(CONFIGURE OUTPUT ${name}_cl.h CONTENT "inline constexpr auto @name@_cl = R\"cl(@text@)cl\";\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  target_include_directories(${target} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

add_executable(tercet_first_kernel first-kernel/first_kernel.cpp)
target_link_libraries(tercet_first_kernel PRIVATE Tercet::tercet)

find_package(GTest REQUIRED)
add_executable(tercet_race_test race-test/race_test.cpp)
target_link_libraries(tercet_race_test PRIVATE Tercet::tercet GTest::gtest GTest::gtest_main)
embed_kernels(tercet_race_test ../kernels/reverse.cl)

find_package(PNG REQUIRED)
add_executable(tercet_demo demo/demo.cpp)
target_link_libraries(tercet_demo PRIVATE Tercet::tercet PNG::PNG)
