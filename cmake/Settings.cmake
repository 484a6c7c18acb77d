set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The library looks for tercetc in its own folder, so all that is built goes into one.
set(TERCET_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/out")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${TERCET_OUTPUT_DIRECTORY}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${TERCET_OUTPUT_DIRECTORY}")
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffunction-sections -fdata-sections
                    $<$<BOOL:${TERCET_WARNINGS_AS_ERRORS}>:-Werror>)
add_link_options(LINKER:--gc-sections LINKER:--as-needed)

if(TERCET_SANITIZE)
  # tercetc is a process of its own, and nearly all LLVM.
  set(is_sanitized "$<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,tercetc>>")
  set(flags -fsanitize=${TERCET_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1 -UNDEBUG
            -D_GLIBCXX_ASSERTIONS -Wno-error)
  add_compile_options("$<${is_sanitized}:${flags}>")
  add_link_options("$<${is_sanitized}:-fsanitize=${TERCET_SANITIZE}>")
endif()

# Makes a binary need nothing but glibc, and keeps the libraries inside it from clashing with the host process's own.
# One that THROWS to its callers must share their unwinder, libgcc_s.
function(tercet_self_contained target)
  target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)
  # A sanitizer stands in for parts of the shared C++ library.
  if(NOT TERCET_SANITIZE OR target STREQUAL "tercetc")
    target_link_options(${target} PRIVATE -static-libstdc++)
    if(NOT THROWS IN_LIST ARGN)
      target_link_options(${target} PRIVATE -static-libgcc)
    endif()
  endif()
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL "EXECUTABLE")
    # The library's threads must never lose their code.
    target_link_options(${target} PRIVATE LINKER:-z,nodelete)
    # The host's instances of the same templates belong to another copy of libstdc++, as std::call_once shows.
    target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions)
  endif()
endfunction()
