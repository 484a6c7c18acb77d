include(FetchContent)

# Defines the target `name` for a header-only dependency: the installed copy if there is one, else a download.
function(tercet_headers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;REPOSITORY;TAG;FOLDER" "SUFFIXES")
  find_path(${name}_INCLUDE_DIR ${arg_HEADER} PATH_SUFFIXES ${arg_SUFFIXES})
  set(directory "${${name}_INCLUDE_DIR}")
  if(NOT directory)
    FetchContent_Declare(${name} GIT_REPOSITORY ${arg_REPOSITORY} GIT_TAG ${arg_TAG} SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${name})
    set(directory "${${name}_SOURCE_DIR}/${arg_FOLDER}")
  endif()
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} SYSTEM INTERFACE "${directory}")
endfunction()

find_package(Threads REQUIRED)

tercet_headers(opencl_headers HEADER CL/cl.h
               REPOSITORY https://github.com/KhronosGroup/OpenCL-Headers.git TAG v2025.06.13)
target_compile_definitions(opencl_headers INTERFACE CL_TARGET_OPENCL_VERSION=120)
tercet_headers(vkfft HEADER vkFFT.h SUFFIXES vkFFT FOLDER vkFFT
               REPOSITORY https://github.com/DTolm/VkFFT.git TAG v1.3.4)
tercet_headers(pocketfft HEADER pocketfft_hdronly.h SUFFIXES gemmi/third_party FOLDER include/gemmi/third_party
               REPOSITORY https://github.com/project-gemmi/gemmi.git TAG v0.7.5)
tercet_headers(json HEADER nlohmann/json.hpp FOLDER single_include
               REPOSITORY https://github.com/nlohmann/json.git TAG v3.12.0)
tercet_headers(xxhash HEADER xxhash.h REPOSITORY https://github.com/Cyan4973/xxHash.git TAG v0.8.3)
target_compile_definitions(xxhash INTERFACE XXH_INLINE_ALL)

# Only the headers: NVIDIA's libraries are loaded at run time.
find_path(CUDA_INCLUDE_DIR cuda.h HINTS ENV CUDA_PATH ENV CUDA_HOME PATHS /usr/local/cuda PATH_SUFFIXES include REQUIRED)
add_library(cuda_headers INTERFACE IMPORTED)
target_include_directories(cuda_headers SYSTEM INTERFACE "${CUDA_INCLUDE_DIR}" )
