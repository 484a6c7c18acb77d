target_sources(tercet_objects PRIVATE
  parallel_copy.cpp)
