target_sources(tercet_objects PRIVATE
  identity.cpp
  private_folder.cpp
  process.cpp
  regular_file.cpp
  shared_library.cpp
  system.cpp)
