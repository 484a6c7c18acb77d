#include <cstring>
#include <deque>

#include "core/element.h"
#include "files/outgoing.h"
#include "files/source.h"
#include "platform/file.h"

namespace tercet {
namespace {

constexpr std::string_view operation = "save text";
constexpr std::int64_t piece_bytes = 256 << 10;

/// Appends the number at the start of `bytes`, and returns the rest.
template <class T>
std::span<const std::byte> take(std::string& text, std::span<const std::byte> bytes) {
  T value;
  std::memcpy(&value, bytes.data(), sizeof value);
  detail::append(text, +value);
  return bytes.subspan(sizeof value);
}

/// In the order of ElementType.
constexpr std::array takers = {take<std::int8_t>,  take<std::int16_t>,  take<std::int32_t>,  take<std::int64_t>,
                               take<std::uint8_t>, take<std::uint16_t>, take<std::uint32_t>, take<std::uint64_t>,
                               take<float>,        take<double>};

/// One buffer's numbers, in order.
class Column {
 public:
  Column(const AnyBuffer& buffer, const Stream& stream) : array_(operation, buffer, stream, piece_bytes) {
    array_.require_numbers();
  }

  std::int64_t rows() const { return array_.shape[0]; }
  std::int64_t width() const {
    return array_.shape.count() / rows() * (detail::is_complex(array_.element.type) ? 2 : 1);
  }

  void append_next(std::string& text) {
    if (piece_.empty()) piece_ = array_.next_piece();
    piece_ = takers.at(static_cast<std::size_t>(detail::component_of(array_.element.type)))(text, piece_);
  }

 private:
  files::Outgoing array_;
  std::span<const std::byte> piece_;
};

void write_rows(platform::File& file, std::deque<Column>& columns, const std::string& separator) {
  std::string text;
  const auto flush = [&] {
    file.write(std::as_bytes(std::span(text)));
    text.clear();
  };
  for (std::int64_t row = 0; row < columns.front().rows(); ++row) {
    std::string_view before;
    for (Column& column : columns) {
      for (std::int64_t left = column.width(); left > 0; --left) {
        text += std::exchange(before, separator);
        column.append_next(text);
        if (std::ssize(text) >= piece_bytes) flush();
      }
    }
    text += '\n';
  }
  flush();
}

}  // namespace

void save_text(const std::vector<AnyBuffer>& columns, const std::string& path, const std::string& separator,
               const Stream& stream) {
  if (columns.empty()) detail::fail(operation, "there are no columns; give one buffer or more");
  if (separator.empty() || separator.find_first_of("\r\n.+-0123456789") != std::string::npos) {
    detail::fail(operation, "the separator \"", separator, "\" would not part numbers; give a space, a tab or a comma");
  }
  std::deque<Column> sources;
  for (const AnyBuffer& buffer : columns) {
    const Column& column = sources.emplace_back(buffer, stream);
    if (column.rows() != sources.front().rows()) {
      detail::fail(operation, "the first buffer has ", sources.front().rows(), " rows, and buffer ", sources.size(),
                   " has ", column.rows(), "; slice them to one length");
    }
    if (column.rows() > 0 && column.width() == 0) {
      detail::fail(operation, "buffer ", sources.size(), " of the shape ", buffer.shape(),
                   " has empty rows; leave it out");
    }
  }
  files::with_file(operation, path, [&] {
    platform::Replacement file(path);
    write_rows(file, sources, separator);
    file.commit();
  });
}

}  // namespace tercet
