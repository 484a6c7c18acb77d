add_executable(bench_cpp main.cpp)
target_link_libraries(bench_cpp PRIVATE Tercet::tercet tercet_baseline)
