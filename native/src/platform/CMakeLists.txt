target_sources(tercet_objects PRIVATE
  shared_library.cpp
  system.cpp)
