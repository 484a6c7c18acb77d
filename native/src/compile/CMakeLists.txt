target_sources(tercet_objects PRIVATE
  build.cpp
  compile_options.cpp
  digest.cpp
  disk_cache.cpp
  protocol.cpp
  toolkit.cpp
  validate.cpp)
target_link_libraries(tercet_objects PRIVATE cuda_headers xxhash)
