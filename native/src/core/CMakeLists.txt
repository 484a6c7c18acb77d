target_sources(tercet_objects PRIVATE
  arguments.cpp
  asset.cpp
  box.cpp
  buffer.cpp
  code.cpp
  copy.cpp
  copy_region.cpp
  device.cpp
  device_group.cpp
  device_state.cpp
  element.cpp
  launch_shape.cpp
  log.cpp
  module.cpp
  module_state.cpp
  open_devices.cpp
  operation.cpp
  parallel_copy.cpp
  pinned.cpp
  pipeline.cpp
  pool.cpp
  queue.cpp
  recording.cpp
  result_slots.cpp
  selector.cpp
  shape.cpp
  source_file.cpp
  staging.cpp
  stream.cpp
  trace.cpp
  trace_file.cpp
  transfer.cpp
  watcher.cpp)
target_link_libraries(tercet_objects PRIVATE json)
set_source_files_properties(open_devices.cpp TARGET_DIRECTORY tercet_objects
                            PROPERTIES COMPILE_DEFINITIONS TERCET_VERSION="${PROJECT_VERSION}")
