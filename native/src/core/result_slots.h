#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "backends/backend.h"

namespace tercet::detail {

/// Small pieces of pinned memory, through which a kernel's result reaches the host.
class ResultSlots {
 public:
  static constexpr std::int64_t slot_bytes = 64;

  struct Slot {
    std::byte* host = nullptr;
    backend::View mapped;  ///< Has no memory if kernels cannot write to the host.
  };

  class Lease : public Slot {
   public:
    Lease(ResultSlots& slots, backend::Device& device);
    ~Lease();
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

   private:
    ResultSlots& slots_;
  };

  void close();

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<backend::PinnedMemory>> pages_;
  std::vector<Slot> free_;
};

}  // namespace tercet::detail
