# Sets TERCET_UNSUPPORTED to the reason why the target platform cannot run Tercet, or to nothing.
set(TERCET_UNSUPPORTED "")
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" OR CMAKE_SIZEOF_VOID_P EQUAL 4)
  set(TERCET_UNSUPPORTED
      "Tercet runs on 64-bit Linux x86-64 only, and this build is for ${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR}.")
endif()
