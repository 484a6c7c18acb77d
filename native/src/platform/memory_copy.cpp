#include "platform/memory_copy.h"

#include <emmintrin.h>

#include <algorithm>
#include <cstring>

#include "platform/system.h"

namespace tercet::platform {

void copy_memory(void* destination, const void* source, std::int64_t bytes, Stores stores) {
  if (stores == Stores::cached) {
    std::memcpy(destination, source, bytes);
    return;
  }
  constexpr std::int64_t line_bytes = 64;
  auto* to = static_cast<char*>(destination);
  const auto* from = static_cast<const char*>(source);
  std::int64_t at = std::min<std::int64_t>(bytes, -reinterpret_cast<std::uintptr_t>(to) % line_bytes);
  std::memcpy(to, from, at);
  for (; at + line_bytes <= bytes; at += line_bytes) {
    // The processor's own prefetch stops at the end of each page.
    if (at + page_bytes < bytes) _mm_prefetch(from + at + page_bytes, _MM_HINT_T1);
#pragma GCC unroll 4
    for (int part = 0; part < 4; ++part) {
      _mm_stream_si128(reinterpret_cast<__m128i*>(to + at) + part,
                       _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + at) + part));
    }
  }
  std::memcpy(to + at, from + at, bytes - at);
  _mm_sfence();
}

}  // namespace tercet::platform
