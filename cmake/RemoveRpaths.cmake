# cmake -DFOLDER=... -P RemoveRpaths.cmake
#
# conda's compiler puts its own folder into each binary's search path, and on a user's machine anyone may own that.
file(GLOB binaries "${FOLDER}/*")
foreach(binary IN LISTS binaries)
  file(RPATH_REMOVE FILE "${binary}")
endforeach()
