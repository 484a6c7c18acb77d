# The component `runtime` is what every language's package holds. The libraries and the tool look for tercetc and for
# each other in their own folder, so all of it goes into one.
include(CMakePackageConfigHelpers)

set(folder lib/tercet)
set_target_properties(tercet_cli PROPERTIES EXPORT_NAME cli)
add_executable(Tercet::cli ALIAS tercet_cli)
install(TARGETS tercetc EXPORT Tercet DESTINATION ${folder} COMPONENT runtime)
install(TARGETS tercet tercet_cli EXPORT Tercet DESTINATION ${folder} COMPONENT cpp INCLUDES DESTINATION include)
install(DIRECTORY native/include/ DESTINATION include COMPONENT cpp)

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/links")
file(CREATE_LINK ../${folder}/tercet "${PROJECT_BINARY_DIR}/links/tercet" SYMBOLIC)
install(DIRECTORY "${PROJECT_BINARY_DIR}/links/" DESTINATION bin COMPONENT cpp)

write_basic_package_version_file(TercetConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(EXPORT Tercet NAMESPACE Tercet:: FILE TercetTargets.cmake DESTINATION lib/cmake/Tercet COMPONENT cpp)
install(FILES cmake/TercetConfig.cmake cmake/Platform.cmake "${PROJECT_BINARY_DIR}/TercetConfigVersion.cmake"
        DESTINATION lib/cmake/Tercet COMPONENT cpp)

foreach(glue IN ITEMS dotnet jni)
  if(TARGET tercet_${glue})
    install(TARGETS tercet_${glue} DESTINATION ${folder} COMPONENT ${glue} EXCLUDE_FROM_ALL)
  endif()
endforeach()
