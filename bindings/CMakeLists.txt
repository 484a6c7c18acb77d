find_package(SWIG 4.5 REQUIRED COMPONENTS csharp java)

add_library(tercet_glue OBJECT glue/failure.cpp glue/garbage.cpp glue/include_search.cpp glue/launch.cpp)
target_include_directories(tercet_glue PUBLIC .)
target_link_libraries(tercet_glue PUBLIC tercet_objects)

# Builds a glue library from `folder`, and leaves the managed code that calls it in generated/`folder`.
function(tercet_binding target folder)
  set(wrapper "${CMAKE_CURRENT_BINARY_DIR}/${folder}_wrapper.cpp")
  set(generated "${PROJECT_BINARY_DIR}/generated/${folder}")
  add_custom_command(
    OUTPUT "${wrapper}"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${generated}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${generated}"
    COMMAND "${SWIG_EXECUTABLE}" -c++ -std=c++20 -Werror ${ARGN} "-I${PROJECT_SOURCE_DIR}/native/include"
            "-I${CMAKE_CURRENT_SOURCE_DIR}" -MD -MF "${wrapper}.d" -outdir "${generated}" -o "${wrapper}"
            "${CMAKE_CURRENT_SOURCE_DIR}/swig/tercet.i"
    DEPFILE "${wrapper}.d"
    COMMENT "Generating the ${folder} glue"
    VERBATIM)
  set_source_files_properties("${wrapper}" PROPERTIES COMPILE_OPTIONS -fno-strict-aliasing)
  add_library(${target} MODULE "${wrapper}" ${folder}/runtime.cpp)
  target_link_libraries(${target} PRIVATE tercet_glue tercet_objects)
  target_link_options(${target} PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  tercet_self_contained(${target})
  add_dependencies(${target} tercet_openblas tercet_clblast)
endfunction()

tercet_binding(tercet_dotnet dotnet -csharp -namespace Tercet.Interop -dllimport tercet_dotnet -outfile Native.g.cs
               -DSWIG_CSHARP_NO_EXCEPTION_HELPER -DSWIG_CSHARP_NO_STRING_HELPER
               -DSWIG_CSHARP_NO_STRING_WITH_LENGTH_HELPER -DSWIG_CSHARP_NO_IMCLASS_STATIC_CONSTRUCTOR)

# The headers are all that JNI needs, and FindJNI wants a desktop JDK's libraries too.
find_package(Java 17 QUIET COMPONENTS Development)
if(Java_FOUND)
  file(REAL_PATH "${Java_JAVAC_EXECUTABLE}" javac)
  cmake_path(GET javac PARENT_PATH jdk_programs)
  cmake_path(GET jdk_programs PARENT_PATH jdk)
  add_library(jni_headers INTERFACE)
  target_include_directories(jni_headers SYSTEM INTERFACE "${jdk}/include" "${jdk}/include/linux")
  tercet_binding(tercet_jni java -java -package dev.tercet)
  target_link_libraries(tercet_jni PRIVATE jni_headers)
else()
  message(STATUS "No JDK 17 was found, so the Java glue is left out")
endif()
