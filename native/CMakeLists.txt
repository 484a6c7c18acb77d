# The whole library as objects, which libtercet and each language's glue library take in.
add_library(tercet_objects OBJECT)
target_include_directories(tercet_objects PUBLIC include src)
target_link_libraries(tercet_objects PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
add_subdirectory(src/platform)
add_subdirectory(src/compile)
add_subdirectory(src/core)
add_subdirectory(src/backends)
add_subdirectory(src/ops)

add_library(tercet SHARED)
add_library(Tercet::tercet ALIAS tercet)
target_link_libraries(tercet PRIVATE tercet_objects)
target_include_directories(tercet INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(tercet INTERFACE cxx_std_20)
tercet_self_contained(tercet THROWS)

add_subdirectory(compiler)
add_dependencies(tercet tercetc)
