# Copies CLBlast from INPUT to OUTPUT, with the prefix tercet_ on each of its own symbols.

execute_process(COMMAND "${NM}" --dynamic --defined-only "${INPUT}" OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[A-Za-z0-9_]*(clblast|CLBlast)[A-Za-z0-9_]*" symbols "${table}")
list(TRANSFORM symbols REPLACE ".+" "\\0 tercet_\\0")

# The routines get plain names: clblast::Gemm<float> becomes tercet_Gemm_f, and the complex one tercet_Gemm_complex_f.
set(routine " tercet__ZN7clblast[0-9]+([A-Z][A-Za-z0-9]*)I")
list(TRANSFORM symbols REPLACE "${routine}St7complexI([fd])EEENS_10StatusCodeE.*" " tercet_\\1_complex_\\2")
list(TRANSFORM symbols REPLACE "${routine}([fd])EENS_10StatusCodeE.*" " tercet_\\1_\\2")

# Two of its imports become calls that do nothing. It then prints no errors, and has no static destructors, which would
# call the driver, and pull its caches away from running calls, as the process ends.
list(APPEND symbols "fprintf getpid" "__cxa_atexit getppid")

list(JOIN symbols "\n" names)
file(WRITE clblast-names.txt "${names}\n")
cmake_path(GET OUTPUT FILENAME name)
execute_process(COMMAND "${PATCHELF}" --rename-dynamic-symbols clblast-names.txt --output "${OUTPUT}" "${INPUT}"
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${PATCHELF}" --set-soname "${name}" "${OUTPUT}" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${PATCHELF}" --remove-rpath "${OUTPUT}" COMMAND_ERROR_IS_FATAL ANY)
