add_executable(bench_compiler compile_time.cpp kernel_time.cpp main.cpp padding.cpp)
target_include_directories(bench_compiler PRIVATE ../baseline "${PROJECT_SOURCE_DIR}/native/src")
target_link_libraries(bench_compiler PRIVATE Tercet::tercet)
tercet_embed(bench_compiler benchmark_kernels BASE "${CMAKE_CURRENT_SOURCE_DIR}/kernels" FILES both_languages.h)
