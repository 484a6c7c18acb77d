target_sources(tercet_objects PRIVATE call_list.cpp)
add_subdirectory(cuda)
add_subdirectory(opencl)
