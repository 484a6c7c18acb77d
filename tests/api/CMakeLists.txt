# The cases that the C# and Java suites mirror.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tercet_test_suite(api ${sources})
