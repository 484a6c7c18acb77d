#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "core/asset.h"

namespace tercet::detail {

/// Device memory: from the pool, the caller's, or a module's variable. An empty buffer's has no memory.
struct Block : Asset {
  std::shared_ptr<Asset> owner;  ///< What the memory belongs to, if it is a part of something else.
  std::unique_ptr<backend::Memory> memory;

  backend::View view(std::int64_t offset, std::int64_t bytes) const {
    return bytes == 0 ? backend::View{} : backend::View{memory.get(), offset, bytes};
  }
};

/// Keeps freed blocks by size. A block that queued work still uses is handed out again only for the same stream.
/// Freeing never calls the driver.
class Pool {
 public:
  /// `capacity` bounds the bytes in use, and `cache_limit` those that are kept for reuse.
  Pool(std::int64_t capacity, std::int64_t cache_limit) : capacity_(capacity), cache_limit_(cache_limit) {}

  enum class Owner : std::uint8_t {
    user,
    library,  ///< A few kilobytes that last as long as a stream, and do not count as in use.
  };

  /// Each returns null if it cannot: `reuse` takes a free block, and `grow` asks the driver.
  std::shared_ptr<Block> reuse(std::int64_t bytes, const Queue& queue, Owner owner);
  std::shared_ptr<Block> grow(backend::Device& device, std::int64_t bytes, std::int64_t max_bytes, Owner owner);

  /// Gives idle blocks back to the driver until the cache is within its limit.
  void trim();
  /// Waits for all free blocks, and gives them back.
  void release_all();
  void close();

  std::int64_t capacity() const { return capacity_; }
  MemoryUsage usage();

 private:
  std::shared_ptr<Block> lend(Block* block, std::int64_t charged);
  void put_back(Block* block, std::int64_t charged) noexcept;
  Block* take(std::vector<Block*>& list, std::vector<Block*>::iterator position);
  void shrink_to(std::int64_t limit, bool wait);

  const std::int64_t capacity_;
  const std::int64_t cache_limit_;
  std::mutex mutex_;
  std::unordered_map<Block*, std::unique_ptr<Block>> blocks_;
  std::unordered_map<std::int64_t, std::vector<Block*>> free_;  ///< By size, oldest first.
  std::int64_t in_use_ = 0;
  std::int64_t cached_ = 0;
  std::int64_t reserved_ = 0;
  bool closed_ = false;
};

}  // namespace tercet::detail
