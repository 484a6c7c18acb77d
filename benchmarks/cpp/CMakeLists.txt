add_executable(bench_cpp array_rows.cpp blas_rows.cpp layout_rows.cpp main.cpp sweep_rows.cpp)
target_link_libraries(bench_cpp PRIVATE Tercet::tercet tercet_baseline)
