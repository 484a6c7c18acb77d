add_executable(bench_startup startup.cpp)
target_link_libraries(bench_startup PRIVATE Tercet::tercet)
