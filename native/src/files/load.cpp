#include <algorithm>
#include <ranges>

#include "core/checks.h"
#include "core/element.h"
#include "core/transfer.h"
#include "files/archive.h"
#include "files/npy.h"
#include "ops/remap.h"

namespace tercet {
namespace {

using detail::Operation;
using files::ArrayHeader;
using files::BadFile;
using files::npy_suffix;
using files::Source;

constexpr std::int64_t piece_bytes = 4 << 20;

Source whole(platform::File& file) {
  return {file.size(), [&file](std::span<std::byte> bytes) { return file.read(bytes); }};
}

template <std::size_t Size>
void reverse_each(std::span<std::byte> bytes) {
  for (std::size_t i = 0; i < bytes.size(); i += Size) std::ranges::reverse(bytes.subspan(i).first<Size>());
}

void swap_byte_order(std::span<std::byte> bytes, ElementType type) {
  const int size = element_of(detail::component_of(type)).size;
  if (size == 2) reverse_each<2>(bytes);
  if (size == 4) reverse_each<4>(bytes);
  if (size == 8) reverse_each<8>(bytes);
}

void read_into(Operation& operation, const backend::View& destination, Source& source, const ArrayHeader& header) {
  std::vector<std::byte> host(std::min(destination.bytes, piece_bytes));
  for (std::int64_t done = 0; done < destination.bytes; done += piece_bytes) {
    const std::span piece = std::span(host).first(std::min(piece_bytes, destination.bytes - done));
    source.read(piece);
    if (header.is_big_endian) swap_byte_order(piece, header.element.type);
    detail::upload(operation, destination.part(done, std::ssize(piece)), HostInput(piece));
  }
}

/// A column-major array is the row-major one of the reversed shape, transposed.
void read_transposed(Operation& operation, const backend::View& destination, Source& source,
                     const ArrayHeader& header) {
  const std::span lengths = header.shape.lengths();
  const backend::View stored = operation.temporary(destination.bytes);
  read_into(operation, stored, source, header);
  std::vector<int> order;
  for (int axis = header.shape.rank() - 1; axis >= 0; --axis) order.push_back(axis);
  detail::Remap transposition(header.element, Shape(std::vector(lengths.rbegin(), lengths.rend())));
  transposition.permute(order);
  transposition.run(operation, stored, destination);
}

AnyBuffer read_array(Operation& operation, Source& source, const ArrayHeader& header) {
  const std::int64_t bytes = header.shape.count() * header.element.size;
  auto block = operation.allocate(bytes);
  (header.is_column_major ? read_transposed : read_into)(operation, block->view(0, bytes), source, header);
  operation.publish(*block);
  return detail::make_buffer(operation.device(), std::move(block), header.element, header.shape);
}

AnyBuffer read_npy(Operation& operation, Source& source, const std::optional<Element>& wanted) {
  const ArrayHeader header = files::read_npy_header(source);
  if (wanted && wanted->type != header.element.type) {
    throw BadFile("it holds ", header.element, ", not ", *wanted, "; load it as ", header.element, ", and convert it");
  }
  return read_array(operation, source, header);
}

template <class Read>
AnyBuffer load(std::string_view name, const Device& device, const std::string& path, const Stream& stream,
               const Read& read) {
  Operation operation(name, detail::Access::state(device), stream);
  operation.require_live_stream();
  return files::with_file(name, path, [&] { return read(operation); });
}

std::vector<std::string> array_names(const files::ArchiveReader& archive) {
  std::vector<std::string> names;
  for (const std::string& entry : archive.names()) {
    if (entry.ends_with(npy_suffix)) names.push_back(entry.substr(0, entry.size() - npy_suffix.size()));
  }
  return names;
}

/// Of equal names the last counts, as in NumPy.
std::size_t find_array(const files::ArchiveReader& archive, const std::string& name) {
  const auto backwards = archive.names() | std::views::reverse;
  const auto found = std::ranges::find(backwards, detail::cat(name, npy_suffix));
  if (found != backwards.end()) return backwards.end() - found - 1;
  const std::vector<std::string> names = array_names(archive);
  const std::span shown = std::span(names).first(std::min<std::size_t>(names.size(), 20));
  throw BadFile("it has no array \"", name, "\"; it has ",
                names.empty() ? "none" : detail::cat('"', detail::join(shown, "\", \""), '"'),
                shown.size() < names.size() ? " and more" : "");
}

}  // namespace

AnyBuffer load_raw(const Device& device, const std::string& path, const Element& element, const Stream& stream) {
  return load("load raw", device, path, stream, [&](Operation& operation) {
    const std::int64_t size = detail::checked_bytes(operation.name(), element, 1);
    platform::File file(path);
    Source source = whole(file);
    if (source.left() % size != 0) {
      throw BadFile("its ", source.left(), " bytes are not whole elements of ", element,
                    "; it is truncated, or of another type");
    }
    return read_array(operation, source, {element, source.left() / size});
  });
}

AnyBuffer load_npy(const Device& device, const std::string& path, const std::optional<Element>& element,
                   const Stream& stream) {
  return load("load npy", device, path, stream, [&](Operation& operation) {
    platform::File file(path);
    Source source = whole(file);
    return read_npy(operation, source, element);
  });
}

AnyBuffer load_npz(const Device& device, const std::string& path, const std::string& name,
                   const std::optional<Element>& element, const Stream& stream) {
  return load("load npz", device, path, stream, [&](Operation& operation) {
    files::ArchiveReader archive(path);
    const std::size_t index = find_array(archive, name);
    try {
      Source source = archive.open(index);
      AnyBuffer array = read_npy(operation, source, element);
      archive.verify();
      return array;
    } catch (const BadFile& error) {
      throw BadFile("array \"", name, "\": ", error.what());
    }
  });
}

std::vector<std::string> npz_names(const std::string& path) {
  return files::with_file("npz names", path, [&] { return array_names(files::ArchiveReader(path)); });
}

}  // namespace tercet
