# zlib and its minizip are built from source: no system ships them as position-independent static libraries.
tercet_headers(zlib_source HEADER contrib/minizip/unzip.c REPOSITORY https://github.com/madler/zlib.git TAG v1.3.1)
get_target_property(zlib zlib_source INTERFACE_INCLUDE_DIRECTORIES)
set(sources adler32 crc32 deflate inffast inflate inftrees trees zutil
            contrib/minizip/ioapi contrib/minizip/unzip contrib/minizip/zip)
list(TRANSFORM sources REPLACE ".+" "${zlib}/\\0.c")
add_library(tercet_zip STATIC ${sources})
target_include_directories(tercet_zip SYSTEM PUBLIC "${zlib}" "${zlib}/contrib")
target_compile_definitions(tercet_zip PRIVATE NOCRYPT NOUNCRYPT NO_GZIP)
target_compile_options(tercet_zip PRIVATE -w -O2)

target_sources(tercet_objects PRIVATE archive.cpp load.cpp npy.cpp save.cpp text.cpp)
target_link_libraries(tercet_objects PRIVATE tercet_zip)
