#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tercet/device.h"
#include "tercet/error.h"

// Buffers to and from files. Paths and names are UTF-8. Data passes through a few megabytes of host memory, whatever
// its size. A save waits for its stream, and replaces the old file only once the new one is whole.

namespace tercet {

/// A file cannot be read or written, or does not hold what was asked for.
class TERCET_API FileError : public Error {
 public:
  using Error::Error;
};

struct NamedBuffer {
  std::string name;
  AnyBuffer buffer;
};

enum class Compression : std::uint8_t { none, deflate };

/// The elements' bytes and nothing else.
TERCET_API void save_raw(const AnyBuffer& input, const std::string& path, const Stream& stream = {});
TERCET_API void save_npy(const AnyBuffer& input, const std::string& path, const Stream& stream = {});

/// The stream is of the buffers' device; without one, they may be on several.
TERCET_API void save_npz(const std::vector<NamedBuffer>& inputs, const std::string& path,
                         Compression compression = Compression::none, const Stream& stream = {});

/// One line for each index of the buffers' first axis. Further axes, and complex numbers' parts, take further columns.
/// A number has the fewest digits that read back as the same value.
TERCET_API void save_text(const std::vector<AnyBuffer>& columns, const std::string& path,
                          const std::string& separator = " ", const Stream& stream = {});

/// A flat buffer of the whole file.
TERCET_API AnyBuffer load_raw(const Device& device, const std::string& path, const Element& element,
                              const Stream& stream = {});

/// The array, with its shape. If `element` is given, the array must be of that type.
TERCET_API AnyBuffer load_npy(const Device& device, const std::string& path, const std::optional<Element>& element = {},
                              const Stream& stream = {});
TERCET_API AnyBuffer load_npz(const Device& device, const std::string& path, const std::string& name,
                              const std::optional<Element>& element = {}, const Stream& stream = {});

/// The names of the arrays in an .npz file, in its order.
TERCET_API std::vector<std::string> npz_names(const std::string& path);

template <DeviceValue T>
Buffer<T> load_raw(const Device& device, const std::string& path, const Stream& stream = {}) {
  return Buffer<T>(load_raw(device, path, element_of<T>(), stream));
}

template <DeviceValue T>
Buffer<T> load_npy(const Device& device, const std::string& path, const Stream& stream = {}) {
  return Buffer<T>(load_npy(device, path, element_of<T>(), stream));
}

template <DeviceValue T>
Buffer<T> load_npz(const Device& device, const std::string& path, const std::string& name, const Stream& stream = {}) {
  return Buffer<T>(load_npz(device, path, name, element_of<T>(), stream));
}

}  // namespace tercet
