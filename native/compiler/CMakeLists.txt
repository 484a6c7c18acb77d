# tercetc, the kernel compiler: a program of its own with Clang and LLVM inside.
find_package(LLVM 19.1 REQUIRED CONFIG)
find_program(CLANG_EXECUTABLE NAMES clang-19 clang HINTS "${LLVM_TOOLS_BINARY_DIR}" NAMES_PER_DIR REQUIRED)
find_path(CLANG_HEADER_DIR opencl-c-base.h HINTS "${LLVM_LIBRARY_DIR}/clang/19/include" REQUIRED)
find_file(LIBCLC_BITCODE nvptx64--nvidiacl.bc PATH_SUFFIXES lib/clc share/clc REQUIRED)
find_library(ZLIB_ARCHIVE libz.a REQUIRED)
find_library(ZSTD_ARCHIVE libzstd.a REQUIRED)

add_executable(tercetc
  file_system.cpp
  files.cpp
  flags.cpp
  ir.cpp
  libraries.cpp
  link.cpp
  main.cpp
  printf.cpp
  reply.cpp
  signatures.cpp
  source_writer.cpp
  transcript.cpp
  unit.cpp
  cuda/compile.cpp
  cuda/device_part.cpp
  cuda/exports.cpp
  cuda/headers.cpp
  cuda/nvrtc.cpp
  cuda/outline.cpp
  cuda/unsupported.cpp
  opencl/block_use.cpp
  opencl/compile.cpp
  opencl/cuda_entry.cpp
  opencl/ptx.cpp
  opencl/rewrite.cpp
  ../src/compile/digest.cpp
  ../src/compile/protocol.cpp
  ../src/platform/process.cpp
  ../src/platform/regular_file.cpp
  ../src/platform/shared_library.cpp
  ../src/platform/system.cpp)
target_include_directories(tercetc PRIVATE . ../include ../src)
target_include_directories(tercetc SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(tercetc PRIVATE cuda_headers xxhash)
# Its time goes into LLVM, so optimising its own code would only slow the build.
target_compile_options(tercetc PRIVATE $<$<CONFIG:Release>:-O1>)
# The cache knows a compiler by its build ID. A fixed address saves relocating 4 MB of tables at each start.
target_link_options(tercetc PRIVATE LINKER:--build-id -no-pie $<$<CONFIG:Release>:-s>)
set_target_properties(tercetc PROPERTIES POSITION_INDEPENDENT_CODE OFF)
tercet_self_contained(tercetc)

# The archives are named by file, since LLVM's own CMake targets lead to its shared library.
set(clang_parts APINotes AST ASTMatchers Analysis Basic CodeGen Driver Edit Frontend Lex Parse Sema Serialization Support)
list(TRANSFORM clang_parts REPLACE "(.+)" "${LLVM_LIBRARY_DIR}/libclang\\1.a" OUTPUT_VARIABLE archives)
file(GLOB llvm_parts "${LLVM_LIBRARY_DIR}/libLLVM*.a")
list(JOIN archives "," clang_group)
list(JOIN llvm_parts "," llvm_group)
target_link_libraries(tercetc PRIVATE "$<LINK_GROUP:RESCAN,${clang_group},${llvm_group}>" "${ZLIB_ARCHIVE}"
                      "${ZSTD_ARCHIVE}" Threads::Threads rt ${CMAKE_DL_LIBS})

file(GLOB_RECURSE headers CONFIGURE_DEPENDS headers/*)
tercet_embed(tercetc kernel_headers BASE "${CMAKE_CURRENT_SOURCE_DIR}/headers" FILES ${headers})
tercet_embed(tercetc clang_headers BASE "${CLANG_HEADER_DIR}" FILES opencl-c-base.h)
cmake_path(GET LIBCLC_BITCODE PARENT_PATH libclc_folder)
tercet_embed(tercetc libclc_bitcode BASE "${libclc_folder}" FILES "${LIBCLC_BITCODE}")

file(GLOB builtin_sources CONFIGURE_DEPENDS builtins/*)
foreach(target CUDA EMULATOR)
  add_custom_command(
    OUTPUT ${target}.bc
    COMMAND "${CLANG_EXECUTABLE}" --target=nvptx64-nvidia-cuda -march=sm_70 -nogpulib -cl-std=CL1.2 -O2 -Wall -Werror
            -fno-slp-vectorize -fno-vectorize -fno-builtin -cl-no-stdinc -include opencl-c.h
            -D__TERCET_${target}__ -emit-llvm
            -Xclang -cl-ext=+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics
            -c "${CMAKE_CURRENT_SOURCE_DIR}/builtins/all.cl" -o ${target}.bc
    DEPENDS ${builtin_sources}
    COMMENT "Compiling the built-in functions for ${target}"
    VERBATIM)
endforeach()
tercet_embed(tercetc builtin_bitcode BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES CUDA.bc EMULATOR.bc)

add_subdirectory(host)
