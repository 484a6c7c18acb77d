target_sources(tercet_objects PRIVATE
  built_in.cpp
  extreme.cpp
  fft.cpp
  fft_plan.cpp
  fill.cpp)
target_sources(tercet_objects PRIVATE image_kernel.cpp image_source.cpp layout.cpp median.cpp random.cpp remap.cpp)

file(GLOB kernels CONFIGURE_DEPENDS kernels/*)
tercet_embed(tercet_objects built_in_kernel_files BASE "${CMAKE_CURRENT_SOURCE_DIR}/kernels" FILES ${kernels})
