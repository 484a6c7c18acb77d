# `./dev docs` writes the source, from the code in the manual.
set(source "${PROJECT_BINARY_DIR}/docs/cpp/examples.cpp")
set_source_files_properties("${source}" PROPERTIES GENERATED ON)
add_executable(doc_examples EXCLUDE_FROM_ALL "${source}")
target_compile_options(doc_examples PRIVATE -O0 -Wno-unused -Wno-unused-parameter
                       -include "${CMAKE_CURRENT_SOURCE_DIR}/prelude.h")
target_link_libraries(doc_examples PRIVATE Tercet::tercet GTest::gtest GTest::gtest_main)
