set(ZLIB_USE_STATIC_LIBS ON)
find_package(LLVM 19.1 REQUIRED CONFIG)
# LLVM asks for the shared zstd, which a user's machine may lack.
find_library(ZSTD_ARCHIVE libzstd.a REQUIRED)
get_target_property(libraries LLVMSupport INTERFACE_LINK_LIBRARIES)
list(TRANSFORM libraries REPLACE "zstd::libzstd_shared" "${ZSTD_ARCHIVE}")
set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")

target_sources(tercet_objects PRIVATE
  blas.cpp
  block_run.cpp
  definedness.cpp
  device.cpp
  entries.cpp
  faults.cpp
  fft.cpp
  grid_run.cpp
  linker.cpp
  memory.cpp
  module.cpp
  output.cpp
  queue.cpp
  races.cpp
  regions.cpp
  shadow.cpp
  stream.cpp
  stream_order.cpp
  strict_stream.cpp
  thread_order.cpp
  warp.cpp
  workers.cpp)
target_link_libraries(tercet_objects PRIVATE pocketfft LLVMJITLink)
set_source_files_properties(linker.cpp TARGET_DIRECTORY tercet_objects
                            PROPERTIES COMPILE_OPTIONS "-isystem;${LLVM_INCLUDE_DIRS}")
