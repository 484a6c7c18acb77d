file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tercet_test_suite(compiler ${sources})
# The library's own objects, since some tests compile for a GPU without one.
target_link_libraries(tercet_compiler_tests PRIVATE tercet_objects)
