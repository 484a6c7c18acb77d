#include "platform/memory_copy.h"

#include <emmintrin.h>

#include <algorithm>
#include <cstring>

#include "platform/system.h"

namespace tercet::platform {
namespace {

constexpr std::int64_t line_bytes = 64;

template <Stores stores>
void copy_lines(char* to, const char* from, std::int64_t bytes) {
  for (std::int64_t at = 0; at < bytes; at += line_bytes) {
    // The processor's own prefetch stops at the end of each page.
    if (at + page_bytes < bytes) {
      _mm_prefetch(from + at + page_bytes, _MM_HINT_T1);
      if (stores == Stores::cached) _mm_prefetch(to + at + page_bytes, _MM_HINT_T1);
    }
#pragma GCC unroll 4
    for (int part = 0; part < 4; ++part) {
      const __m128i value = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + at) + part);
      auto* place = reinterpret_cast<__m128i*>(to + at) + part;
      stores == Stores::cached ? _mm_store_si128(place, value) : _mm_stream_si128(place, value);
    }
  }
  _mm_sfence();
}

}  // namespace

void copy_memory(void* destination, const void* source, std::int64_t bytes, Stores stores) {
  auto* to = static_cast<char*>(destination);
  const auto* from = static_cast<const char*>(source);
  const std::int64_t head = std::min<std::int64_t>(bytes, -reinterpret_cast<std::uintptr_t>(to) % line_bytes);
  const std::int64_t body = (bytes - head) & -line_bytes;
  std::memcpy(to, from, head);
  (stores == Stores::cached ? copy_lines<Stores::cached> : copy_lines<Stores::streaming>)(to + head, from + head, body);
  std::memcpy(to + head + body, from + head + body, bytes - head - body);
}

}  // namespace tercet::platform
