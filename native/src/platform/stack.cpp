#include "platform/stack.h"

#include <pthread.h>

namespace tercet::platform {

std::uintptr_t stack_end() {
  thread_local const std::uintptr_t end = [] {
    pthread_attr_t attributes;
    void* lowest = nullptr;
    std::size_t bytes = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &lowest, &bytes);
      pthread_attr_destroy(&attributes);
    }
    return reinterpret_cast<std::uintptr_t>(lowest);
  }();
  return end;
}

}  // namespace tercet::platform
