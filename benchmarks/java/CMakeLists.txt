if(TARGET jni_headers)
  add_library(tercet_baseline_jni MODULE baseline_jni.cpp)
  target_link_libraries(tercet_baseline_jni PRIVATE tercet_baseline jni_headers)
endif()
