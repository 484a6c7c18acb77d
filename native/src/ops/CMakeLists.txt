target_sources(tercet_objects PRIVATE
  built_in.cpp
  extreme.cpp
  fft.cpp
  fft_plan.cpp
  fill.cpp)

file(GLOB kernels CONFIGURE_DEPENDS kernels/*)
tercet_embed(tercet_objects built_in_kernel_files BASE "${CMAKE_CURRENT_SOURCE_DIR}/kernels" FILES ${kernels})
