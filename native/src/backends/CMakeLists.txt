target_sources(tercet_objects PRIVATE call_list.cpp no_emulator.cpp)
add_subdirectory(cuda)
add_subdirectory(opencl)
