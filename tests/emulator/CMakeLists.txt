file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tercet_test_suite(emulator ${sources})
