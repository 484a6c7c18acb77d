target_sources(tercet_objects PRIVATE call_list.cpp shipped_library.cpp)
add_subdirectory(cuda)
add_subdirectory(emulator)
add_subdirectory(opencl)
