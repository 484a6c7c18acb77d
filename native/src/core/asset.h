#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "core/queue.h"
#include "core/sync.h"

namespace tercet::detail {

/// Something of a device's that queued work may use. It remembers its last use on each stream.
class Asset {
 public:
  Asset() = default;
  Asset(const Asset&) = delete;
  Asset& operator=(const Asset&) = delete;
  virtual ~Asset() = default;

  void mark(const std::shared_ptr<Queue>& queue, std::uint64_t number);

  /// The uses that are not known to have passed.
  virtual std::vector<Use> pending();

  /// Whether all pending uses are on `queue`, by what is already known.
  bool is_confined_to(const Queue& queue);
  /// Asks the driver whether all uses, other than those on `ignored`, have passed.
  bool poll(const Queue* ignored = nullptr);
  void wait();

  /// The last use on `queue`.
  Use last_use(const Queue& queue);

  /// The submission that made it ready, which work on other streams must wait for. Set before it is shared.
  Use birth;

 private:
  SpinLock lock_;
  std::vector<Use> uses_;
};

/// An asset with scratch state of its own, which two streams must not use at once.
struct SerialAsset : Asset {
  std::mutex turn;
};

/// Owns assets. One whose last reference goes is only set aside, which never calls the driver, so a garbage collector
/// may do it. `collect` destroys it once its uses have passed.
class Store {
 public:
  template <class T>
  std::shared_ptr<T> adopt(std::unique_ptr<T> asset) {
    T* address = asset.get();
    return {address, [this, id = add(std::move(asset))](T*) { retire(id); }};
  }

  void collect(bool wait = false);

  /// Destroys all, newest first, even those that are still referred to.
  void close();

 private:
  using Assets = std::map<std::uint64_t, std::unique_ptr<Asset>>;

  std::uint64_t add(std::unique_ptr<Asset> asset);
  void retire(std::uint64_t id) noexcept;

  std::mutex mutex_;
  std::uint64_t next_id_ = 0;
  Assets live_;
  Assets retired_;
};

}  // namespace tercet::detail
