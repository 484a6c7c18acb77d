# What needs the vendors' own calls, a process of its own, or more arithmetic than is worth repeating in each language.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tercet_test_suite(native ${sources})
target_link_libraries(tercet_native_tests PRIVATE tercet_vendor json)
add_dependencies(tercet_native_tests tercet_cli)
