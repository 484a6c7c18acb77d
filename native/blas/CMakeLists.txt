# The two BLAS libraries that ship with Tercet and are loaded at first use. Both are made from prebuilt ones, and share
# no symbol with a copy that the host program may have.

set(installed "${PROJECT_SOURCE_DIR}/.deps/blas")
find_library(OPENBLAS_ARCHIVE libopenblas.a HINTS "${installed}/lib" REQUIRED)
find_path(OPENBLAS_INCLUDE_DIR f77blas.h HINTS "${installed}/include" PATH_SUFFIXES openblas REQUIRED)
find_library(CLBLAST_LIBRARY clblast HINTS "${installed}/lib" REQUIRED)
find_path(CLBLAST_INCLUDE_DIR clblast.h HINTS "${installed}/include" REQUIRED)
find_program(PATCHELF patchelf HINTS "${installed}/bin" REQUIRED)

add_library(tercet_openblas MODULE openblas.cpp)
target_include_directories(tercet_openblas PRIVATE ../include ../src)
target_include_directories(tercet_openblas SYSTEM PRIVATE "${OPENBLAS_INCLUDE_DIR}")
target_link_libraries(tercet_openblas PRIVATE "${OPENBLAS_ARCHIVE}")
target_link_options(tercet_openblas PRIVATE LINKER:--wrap=getenv LINKER:--strip-all
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
tercet_self_contained(tercet_openblas)

# Only the kernels for SSE3, AVX2 and AVX-512 are kept; each other processor gets the best of those that it can run.
function(tercet_openblas_alias kept)
  foreach(dropped IN LISTS ARGN)
    target_link_options(tercet_openblas PRIVATE "LINKER:--defsym=gotoblas_${dropped}=gotoblas_${kept}")
  endforeach()
endfunction()
tercet_openblas_alias(PRESCOTT CORE2 NEHALEM SANDYBRIDGE BARCELONA BULLDOZER PILEDRIVER STEAMROLLER EXCAVATOR)
tercet_openblas_alias(HASWELL ZEN)
tercet_openblas_alias(SKYLAKEX COOPERLAKE SAPPHIRERAPIDS)

add_library(clblast_headers INTERFACE)
target_include_directories(clblast_headers SYSTEM INTERFACE "${CLBLAST_INCLUDE_DIR}")

set(clblast "${TERCET_OUTPUT_DIRECTORY}/libtercet_clblast.so")
add_custom_command(
  OUTPUT "${clblast}"
  COMMAND "${CMAKE_COMMAND}" "-DINPUT=${CLBLAST_LIBRARY}" "-DOUTPUT=${clblast}" "-DNM=${CMAKE_NM}"
          "-DPATCHELF=${PATCHELF}" -P "${CMAKE_CURRENT_SOURCE_DIR}/privatize.cmake"
  DEPENDS privatize.cmake "${CLBLAST_LIBRARY}"
  COMMENT "Making a private copy of CLBlast"
  VERBATIM)
add_custom_target(tercet_clblast DEPENDS "${clblast}")

add_dependencies(tercet tercet_openblas tercet_clblast)
install(FILES $<TARGET_FILE:tercet_openblas> "${clblast}" DESTINATION lib/tercet COMPONENT runtime)
