#include <deque>
#include <set>

#include "files/archive.h"
#include "files/npy.h"
#include "files/outgoing.h"

namespace tercet {
namespace {

using files::Outgoing;

std::span<const std::byte> bytes_of(const std::string& text) { return std::as_bytes(std::span(text)); }

void save(std::string_view operation, const std::string& header, Outgoing& array, const std::string& path) {
  files::with_file(operation, path, [&] {
    platform::Replacement file(path);
    file.write(bytes_of(header));
    array.write_to(file);
    file.commit();
  });
}

}  // namespace

void save_raw(const AnyBuffer& input, const std::string& path, const Stream& stream) {
  Outgoing array("save raw", input, stream);
  save("save raw", "", array, path);
}

void save_npy(const AnyBuffer& input, const std::string& path, const Stream& stream) {
  Outgoing array("save npy", input, stream);
  array.require_numbers();
  save("save npy", files::npy_header(array.element, array.shape), array, path);
}

void save_npz(const std::vector<NamedBuffer>& inputs, const std::string& path, Compression compression,
              const Stream& stream) {
  constexpr std::string_view operation = "save npz";
  constexpr std::size_t max_name_bytes = files::ArchiveWriter::max_name_bytes - files::npy_suffix.size();
  std::set<std::string_view> names;
  std::deque<Outgoing> arrays;
  for (const auto& [name, buffer] : inputs) {
    if (name.size() > max_name_bytes || name.find('\0') != std::string::npos) {
      detail::fail(operation, "a name has a zero byte, or more than ", max_name_bytes, " bytes; give a plainer one");
    }
    if (!names.insert(name).second) detail::fail(operation, "two arrays are named \"", name, "\"; rename one");
    arrays.emplace_back(operation, buffer, stream).require_numbers();
  }
  files::with_file(operation, path, [&] {
    files::ArchiveWriter archive(path);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const std::string header = files::npy_header(arrays[i].element, arrays[i].shape);
      archive.start(detail::cat(inputs[i].name, files::npy_suffix),
                    std::ssize(header) + inputs[i].buffer.size_in_bytes(), compression);
      archive.write(bytes_of(header));
      arrays[i].write_to(archive);
    }
    archive.commit();
  });
}

}  // namespace tercet
